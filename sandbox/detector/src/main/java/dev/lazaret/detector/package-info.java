/**
 * The process that runs the injection models, without keys or network. Start with {@link
 * dev.lazaret.detector.DetectorMain}.
 */
package dev.lazaret.detector;
