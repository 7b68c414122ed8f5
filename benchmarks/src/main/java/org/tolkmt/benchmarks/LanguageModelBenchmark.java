package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.lm.NgramModel;

/// Measures query throughput on precomputed word ids after JIT warm-up. As in `kenlm_benchmark`,
/// each thread takes the next chunk of the text.
@State(Scope.Benchmark)
@OperationsPerInvocation(LanguageModelBenchmark.CHUNK_SIZE)
@Fork(1)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
public class LanguageModelBenchmark {
  static final int CHUNK_SIZE = 1 << 14;

  @Param("model")
  public String model = "";

  @Param("input")
  public String input = "";

  private final List<int[]> chunks = new ArrayList<>();
  private final AtomicInteger nextChunkIndex = new AtomicInteger();
  private @Nullable LanguageModel loaded;

  @Setup
  public void load() {
    LanguageModel opened = NgramModel.open(Path.of(model), Plugins.defaultContext());
    IntArrayList ids = new IntArrayList();
    for (String line : LineReader.readAll(Path.of(input), UTF_8)) {
      WhiteSpace.split(line).forEach(word -> ids.add(opened.id(word)));
      ids.add(opened.endOfSentence());
    }
    for (int start = 0; start + CHUNK_SIZE <= ids.size(); start += CHUNK_SIZE) {
      chunks.add(ids.subList(start, start + CHUNK_SIZE).toIntArray());
    }
    loaded = opened;
  }

  private int[] nextChunk() {
    return chunks.get(nextChunkIndex.getAndIncrement() % chunks.size());
  }

  @Benchmark
  public float wordByWord() {
    LanguageModel queried = requireNonNull(loaded);
    int start = queried.startState();
    int state = start;
    float total = 0;
    for (int word : nextChunk()) {
      long step = queried.step(state, word);
      total += LanguageModel.log10(step);
      state = word == queried.endOfSentence() ? start : LanguageModel.state(step);
    }
    return total;
  }

  @Benchmark
  public float[] batch() {
    return requireNonNull(loaded).score(nextChunk());
  }
}
