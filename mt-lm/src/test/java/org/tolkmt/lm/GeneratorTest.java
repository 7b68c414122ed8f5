package org.tolkmt.lm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  @ParameterizedTest
  @CsvSource({"0,1", "1,0.75", "0.5,0.9"})
  void samplesInProportionToProbabilityToThePowerOfOneOverTemperature(
      double temperature, double expectedFraction, @TempDir Path directory) {
    Generator generator =
        new Generator(
            new Models(directory)
                .train(
                    new NgramTrainer().order(2).smoothing("none"),
                    List.of("a b", "a b", "a b", "a c")));
    SplittableRandom random = new SplittableRandom(1);
    Map<List<String>, Long> counts =
        Stream.generate(() -> generator.sampleContinuation(List.of("a"), 10, temperature, random))
            .limit(5000)
            .collect(Collectors.groupingBy(words -> words, Collectors.counting()));
    assertThat(counts.keySet()).isSubsetOf(Set.of(List.of("b"), List.of("c")));
    assertThat(counts.get(List.of("b")) / 5000.0).isCloseTo(expectedFraction, within(0.02));
  }
}
