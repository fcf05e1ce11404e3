package dev.lazaret.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.lazaret.text.BundledFiles;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** The JSON Schemas in {@code schemas/}. References resolve on the class path, never remotely. */
public final class Schemas {
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder()
                      .locale(Locale.ENGLISH)
                      .preloadSchema(false)
                      .build()));

  private Schemas() {}

  /** The schema in {@code schemas/NAME.schema.json}, loaded once. */
  public static Schema named(String name) {
    return REGISTRY.getSchema(SchemaLocation.of("classpath:schemas/" + name + ".schema.json"));
  }

  /** A schema that an operator wrote. */
  public static Schema of(JsonNode schema) {
    return REGISTRY.getSchema(schema);
  }

  /**
   * The description in {@code schemas/NAME.yaml}, with its aliases resolved, which Jackson does not
   * do.
   */
  public static Map<String, Object> yaml(String name) {
    var options = new LoaderOptions();
    options.setMaxAliasesForCollections(1_000);
    return new Yaml(options).load(BundledFiles.text(Schemas.class, "/schemas/" + name + ".yaml"));
  }
}
