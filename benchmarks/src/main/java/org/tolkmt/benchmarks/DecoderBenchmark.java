package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.TranslationSystem;

/// Decodes the first lines of `input` after JIT warm-up. `popLimit` changes only the hypothesis
/// count, so `-prof gc` shows whether hypotheses allocate memory.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 3, time = 3)
public class DecoderBenchmark {
  private static final int LINE_COUNT = 20;

  @Param("model")
  public String model = "";

  @Param("input")
  public String input = "";

  @Param({"400", "4000", "40000"})
  public int popLimit;

  private List<DecoderInput> sentences = List.of();
  private @Nullable Decoder decoder;

  @Setup
  public void load() {
    TranslationSystem system = TranslationSystem.load(Path.of(model));
    sentences =
        LineReader.readAll(Path.of(input), UTF_8).stream()
            .limit(LINE_COUNT)
            .map(system.browser()::prepareSource)
            .map(DecoderInput::of)
            .toList();
    decoder =
        Plugins.defaultContext()
            .registry()
            .get(Search.class, system.search("cube:pop-limit=" + popLimit))
            .createCheckedDecoder(system.browser().getModel());
  }

  @Benchmark
  public double decode() {
    double total = 0;
    for (DecoderInput sentence : sentences) {
      total += requireNonNull(decoder).decode(sentence, 1).get(0).score();
    }
    return total;
  }
}
