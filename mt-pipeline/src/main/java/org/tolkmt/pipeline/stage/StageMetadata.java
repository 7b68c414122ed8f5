package org.tolkmt.pipeline.stage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.tolkmt.api.TolkException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/// Statistics stored as JSON beside a stage's output, so that they can be reported on a cache hit.
public final class StageMetadata {
  private static final String FILE = "notes.json";

  private StageMetadata() {}

  public static void write(Map<String, ?> metadata, Path directory) throws IOException {
    Files.writeString(directory.resolve(FILE), new ObjectMapper().writeValueAsString(metadata));
  }

  public static JsonNode read(Stage stage) {
    Path file = stage.getOrBuildOutput().resolve(FILE);
    try {
      return new ObjectMapper().readTree(Files.readString(file));
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    } catch (JacksonException e) {
      throw new TolkException(file + ": " + e.getOriginalMessage(), e);
    }
  }
}
