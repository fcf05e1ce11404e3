/**
 * Reads pptx, ppt and odp presentations. Each reader builds a {@code Slide}, which writes its
 * visible shapes in reading order. Start there.
 */
package dev.lazaret.worker.slides;
