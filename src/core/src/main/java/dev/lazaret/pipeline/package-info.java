/**
 * Takes each file through the steps of {@code routes/ingest.yaml}, from admission to the recorded
 * result. Start with {@link dev.lazaret.pipeline.Pipeline}, which lists the steps. {@code Stage}
 * has the types that fix their order.
 */
package dev.lazaret.pipeline;
