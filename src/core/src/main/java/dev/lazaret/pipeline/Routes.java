package dev.lazaret.pipeline;

import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** Starts Camel, and loads the files in {@code routes/} into it. */
public final class Routes {
  private Routes() {}

  public static CamelContext start() {
    var camel = new DefaultCamelContext(false);
    camel.disableJMX();
    camel.setLoadTypeConverters(false);
    // Stream caching would copy bodies to disk, and the default error handler would log them.
    camel.setStreamCaching(false);
    camel.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    camel.start();
    return camel;
  }

  /** Starts the routes of {@code routes/NAME.yaml}, with the steps and objects that it names. */
  public static void load(CamelContext camel, String name, Map<String, ?> named) {
    named.forEach(camel.getRegistry()::bind);
    try {
      PluginHelper.getRoutesLoader(camel)
          .loadRoutes(
              ResourceHelper.resolveMandatoryResource(camel, "classpath:routes/" + name + ".yaml"));
    } catch (Exception e) {
      throw new IllegalStateException("Cannot start the routes in routes/" + name + ".yaml", e);
    }
  }
}
