package dev.lazaret.wire;

/**
 * A page drawn as pixels, so that the host decodes no image from the worker.
 *
 * @param rgb three bytes a pixel, row by row
 */
public record PagePicture(
    int page, float widthPoints, float heightPoints, int width, int height, byte[] rgb) {}
