CREATE TABLE notes (n ${counter}, sealed ${bytes});

UPDATE store SET version = 3;
