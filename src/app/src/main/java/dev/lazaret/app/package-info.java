/**
 * Builds the parts of Lazaret and connects them. Start at {@code Application}, whose constructor
 * builds the pipeline and whose {@code serve} method starts the service.
 */
package dev.lazaret.app;
