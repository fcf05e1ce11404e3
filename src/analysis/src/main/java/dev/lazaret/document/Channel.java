package dev.lazaret.document;

import dev.lazaret.wire.Coded;

/** How a document came in. */
public enum Channel implements Coded {
  FILE,
  STDIN,
  WEB,
  UPLOAD,
  MAIL,
  FOLDER,
  KAFKA,
  SCAN,
  ATTACHMENT
}
