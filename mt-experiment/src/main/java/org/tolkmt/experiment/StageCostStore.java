package org.tolkmt.experiment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.pipeline.TrainingReport;
import org.tolkmt.pipeline.TrainingReport.Cost;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectMapper;

/// Persists the cost of each executed stage, so that it can be reported after a stage cache hit.
final class StageCostStore {
  private final Path file;
  private final Map<String, Cost> costs = new LinkedHashMap<>();

  StageCostStore(Path file) {
    this.file = file;
    try {
      if (Files.exists(file)) {
        new ObjectMapper()
            .readValue(Files.readString(file), new TypeReference<List<Cost>>() {})
            .forEach(this::put);
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    } catch (JacksonException e) {
      throw new TolkException(file + ": " + e.getOriginalMessage(), e);
    }
  }

  private void put(Cost cost) {
    costs.put(cost.stage(), cost);
  }

  void add(Cost cost) {
    put(cost);
    AtomicFile.write(file, out -> out.write(new ObjectMapper().writeValueAsBytes(costs.values())));
  }

  /// Returns the stored costs of all planned stages in `report`.
  List<Cost> findCosts(TrainingReport report) {
    return report.planned().stream().filter(costs::containsKey).map(costs::get).toList();
  }
}
