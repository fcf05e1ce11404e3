/**
 * The worker's XML parser, which opens nothing outside the document, and the tree that it builds.
 * Start with {@code XmlParser}.
 */
package dev.lazaret.worker.xml;
