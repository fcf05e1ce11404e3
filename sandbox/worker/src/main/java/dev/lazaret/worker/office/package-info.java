/**
 * The content model, shapes, colours and number formats that the Office and OpenDocument readers
 * share. Each reader builds {@code OfficeContent}, and {@code OfficeContentWriter} decides what of
 * it is visible. Start with those two.
 */
package dev.lazaret.worker.office;
