/**
 * Reads docx, doc and odt text documents. Start with {@code Docx}, {@code Doc} or {@code Odt},
 * which each hand their content to {@code PageEstimator}.
 */
package dev.lazaret.worker.word;
