package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.util.List;
import org.tolkmt.pipeline.Corrections;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The endpoints that add, remove and list corrections. They return 403 unless the server was
/// started with `--learn`.
record CorrectionsApi(Models models) {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private Corrections getCorrections(RequestParameters request) {
    if (!models.isLearningEnabled()) {
      throw new RequestException(
          HttpStatus.FORBIDDEN, "corrections are disabled; start the server with --learn");
    }
    return models.selectSystem(request).corrections();
  }

  /// Adds a correction. It is written to disk before the response is sent.
  JsonNode addCorrection(RequestParameters request) {
    getCorrections(request)
        .add(
            List.of(
                new Corrections.Pair(request.getString("q"), request.getString("translation"))));
    return JSON.objectNode().put("learned", true);
  }

  JsonNode removeCorrection(RequestParameters request) {
    return JSON.objectNode().put("removed", getCorrections(request).remove(request.getString("q")));
  }

  JsonNode listCorrections(RequestParameters request) {
    ObjectNode response = JSON.objectNode();
    ArrayNode list = response.putArray("corrections");
    getCorrections(request)
        .list()
        .forEach(
            pair -> list.addObject().put("q", pair.source()).put("translation", pair.target()));
    return response;
  }
}
