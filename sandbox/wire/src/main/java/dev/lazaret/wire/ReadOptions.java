package dev.lazaret.wire;

import java.util.List;
import java.util.Set;

/**
 * What the caller wants from the worker.
 *
 * @param mainOnly keep a page's main content
 * @param ocr read scans and images, where Tesseract is installed
 * @param pictures the pages to draw for a reviewer, from 1
 */
public record ReadOptions(
    Set<Extra> include, boolean mainOnly, boolean ocr, List<Integer> pictures) {
  public static final ReadOptions DEFAULT = new ReadOptions(Set.of(), false, true, List.of());
}
