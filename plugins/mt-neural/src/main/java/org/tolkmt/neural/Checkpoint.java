package org.tolkmt.neural;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The state from which training resumes.
///
/// @param checkpointsWithoutGain the number of checkpoints since the lowest development loss
/// @param bestSnapshots the parameters with the lowest development losses, in ascending order of
///   loss
@SuppressWarnings("ArrayRecordComponent")
record Checkpoint(
    int updateCount,
    double elapsedSeconds,
    int checkpointsWithoutGain,
    float[] parameters,
    float[] firstMoment,
    float[] secondMoment,
    List<Snapshot> bestSnapshots) {
  private static final int COUNTERS = 0;
  private static final int LOSSES = 1;
  private static final int FIRST_SNAPSHOT = 2;

  private static final FileFormat FORMAT = new FileFormat("training checkpoint", 1);

  record Snapshot(float loss, float[] parameters) {}

  static Checkpoint createInitial(float[] parameters) {
    return new Checkpoint(
        0, 0, 0, parameters, new float[parameters.length], new float[parameters.length], List.of());
  }

  static Checkpoint read(Path file) {
    try (Arena arena = new ResourceArena()) {
      SectionFile sections = FORMAT.open(file, arena);
      Section counts = sections.getSection(COUNTERS);
      List<Snapshot> best = new ArrayList<>();
      int index = FIRST_SNAPSHOT;
      for (float loss : sections.getSection(LOSSES).toFloats()) {
        best.add(new Snapshot(loss, sections.getSection(index++).toFloats()));
      }
      float[] parameters = sections.getSection(index++).toFloats();
      float[] firstMoment = sections.getSection(index++).toFloats();
      float[] secondMoment = sections.getSection(index).toFloats();
      return new Checkpoint(
          counts.getInt(0),
          counts.getInt(1),
          counts.getInt(2),
          parameters,
          firstMoment,
          secondMoment,
          best);
    }
  }

  void write(Path file) {
    AtomicFile.create(
        file,
        temporaryFile -> {
          try (SectionWriter out = FORMAT.create(temporaryFile)) {
            out.putInts(updateCount, (int) Math.ceil(elapsedSeconds), checkpointsWithoutGain)
                .endSection();
            bestSnapshots.forEach(snapshot -> out.putFloats(new float[] {snapshot.loss}));
            out.endSection();
            Stream.concat(
                    bestSnapshots.stream().map(Snapshot::parameters),
                    Stream.of(parameters, firstMoment, secondMoment))
                .forEach(values -> out.putFloats(values).endSection());
            out.finish();
          }
        });
  }
}
