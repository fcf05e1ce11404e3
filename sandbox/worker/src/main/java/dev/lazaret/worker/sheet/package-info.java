/**
 * Reads xlsx, xls and ods spreadsheets. Each reader fills in a {@code Worksheet}, and {@code
 * SheetWriter} decides what each cell shows. Start with those two.
 */
package dev.lazaret.worker.sheet;
