package dev.lazaret.cli;

import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.intake.LocalSource;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Spools;
import java.io.IOException;
import java.io.UncheckedIOException;

/** {@code ingest --server}: sends each source to a running service. */
record RemoteIngest(RemoteAgentApi api, IngestOptions options, Limits limits) {
  Document ingest(LocalSource source) {
    try (var unused = Spools.open()) {
      if (!(source instanceof LocalSource.Bytes bytes)) {
        return api.fetch(source.name(), options);
      }
      Arrival arrival = bytes.arrive(Context.local("cli"), limits);
      Document document = api.submit(arrival.name(), arrival.content(), options);
      // A file that cannot be read here reaches the service empty, so we supply the reason.
      return arrival.refusal() == null ? document : document.withReason(arrival.refusal());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
