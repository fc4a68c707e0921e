package dev.isobar.cli.manifests;

import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;

/** Reads deployment files, with their anchors and merge keys resolved. */
final class Yaml {
  static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();

  private Yaml() {}

  static List<JsonNode> documents(Path file) throws IOException {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(1000)
            .build();
    List<JsonNode> documents = new ArrayList<>();
    for (Object document : new Load(settings).loadAllFromString(Files.readString(file))) {
      documents.add(Json.mapper().valueToTree(document));
    }
    return documents;
  }

  static JsonNode composeServices(Path folder) throws IOException {
    return documents(folder.resolve("docker-compose.yml")).get(0).get("services");
  }

  static List<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }
}
