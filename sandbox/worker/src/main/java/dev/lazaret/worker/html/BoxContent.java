package dev.lazaret.worker.html;

/** What a box holds, in the order of rendering. */
sealed interface BoxContent permits PageBox, TextRun, Omitted {}
