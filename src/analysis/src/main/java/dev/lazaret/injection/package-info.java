/**
 * Finds orders to an AI and secrets in outside text, and cuts or masks them. Rules and a classifier
 * both work on a folded copy of the text. Start with {@link dev.lazaret.injection.Neutraliser}, and
 * then read {@code Detector}.
 */
package dev.lazaret.injection;
