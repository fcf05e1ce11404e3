/**
 * The code that runs inside the sandbox and parses outside files. This package holds what all
 * readers share: type detection, text decoding, legibility and the connection to the host. Start
 * with {@code FormatReader} and {@code ReadingBuilder}.
 */
package dev.lazaret.worker;
