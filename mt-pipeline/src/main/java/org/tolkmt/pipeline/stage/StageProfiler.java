package org.tolkmt.pipeline.stage;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.pipeline.TrainingReport;

/// Measures the time and peak heap usage of stages, excluding nested stages. Not thread-safe.
public final class StageProfiler {
  private final @Nullable Consumer<TrainingReport.Cost> listener;
  private final Deque<TrainingReport.Cost> running = new ArrayDeque<>();
  private final List<TrainingReport.Cost> finished = new ArrayList<>();
  private final Set<String> planned = new LinkedHashSet<>();
  private long lastSampleNanos;

  /// Heap usage is measured only if `listener` is not null.
  public StageProfiler(@Nullable Consumer<TrainingReport.Cost> listener) {
    this.listener = listener;
  }

  public void addPlanned(String stage) {
    planned.add(stage);
  }

  void beginStage(String stage) {
    recordUsage();
    running.push(new TrainingReport.Cost(stage, 0, 0));
  }

  void endStage() {
    recordUsage();
    TrainingReport.Cost cost = running.pop();
    finished.add(cost);
    if (listener != null) {
      listener.accept(cost);
    }
  }

  public List<TrainingReport.Cost> getFinishedCosts() {
    return List.copyOf(finished);
  }

  public Set<String> getPlannedStages() {
    return Collections.unmodifiableSet(planned);
  }

  /// Adds the time and heap usage since the last call to the innermost running stage.
  private void recordUsage() {
    double seconds = (System.nanoTime() - lastSampleNanos) / 1e9;
    long heap = listener != null ? getAndResetPeakHeap() : 0;
    TrainingReport.Cost cost = running.poll();
    if (cost != null) {
      running.push(
          new TrainingReport.Cost(
              cost.stage(), cost.seconds() + seconds, Math.max(cost.heapBytes(), heap)));
    }
    lastSampleNanos = System.nanoTime();
  }

  /// Returns the peak heap usage in bytes since the last call, uncollected garbage included.
  private static long getAndResetPeakHeap() {
    List<MemoryPoolMXBean> pools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();
    long peak = pools.stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();

    pools.forEach(MemoryPoolMXBean::resetPeakUsage);
    return peak;
  }
}
