/**
 * The styles, text and drawings that OpenDocument texts, spreadsheets and slides share. Start with
 * {@code OpenDocument}, and then read {@code OdfStory}.
 */
package dev.lazaret.worker.opendocument;
