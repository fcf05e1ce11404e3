/**
 * Reads typed values, such as an invoice's total, from a document by the labels in a profile. A
 * value that the document leaves in doubt is left out. Start with {@link
 * dev.lazaret.fields.FieldExtractor}.
 */
package dev.lazaret.fields;
