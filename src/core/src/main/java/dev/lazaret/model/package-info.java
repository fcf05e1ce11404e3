/** The client of the operator's language model. Start at {@link dev.lazaret.model.ChatEndpoint}. */
package dev.lazaret.model;
