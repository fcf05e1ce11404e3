CREATE TABLE notes (n ${counter}, sealed ${bytes});

UPDATE store SET version = version + 1;
