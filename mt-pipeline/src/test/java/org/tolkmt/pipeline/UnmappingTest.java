package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.core.Plugins;

/// Checks in `/proc` that systems and training stages release their files.
@EnabledOnOs(OS.LINUX)
class UnmappingTest {
  private static final String SOURCE = "Le chat noir voit le vélo.";
  private static final String TARGET = "The black cat sees the bike.";

  @TempDir static Path model;

  @BeforeAll
  static void trainModel() {
    ToyLanguage.createUntunedTrainer().into(model).close();
  }

  /// Returns the mappings and descriptors of files in `directory`, deleted or not, except its lock.
  private static List<String> listOpenFiles(Path directory) {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      List<String> entries = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps"), UTF_8));
      for (Path descriptor : descriptors.toList()) {
        try {
          entries.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException _) {
          // Another thread closed the descriptor after it was listed.
        }
      }
      String prefix = directory.toRealPath().toString();
      return entries.stream()
          .filter(entry -> entry.contains(prefix) && !entry.endsWith(".tolk-lock"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void closeUnmapsTheModelButKeepsTranslationsReadable() {
    Translation translation;
    try (TranslationSystem system = TranslationSystem.load(model)) {
      translation = system.translate(SOURCE);
      assertThat(listOpenFiles(model)).isNotEmpty();
    }
    assertThat(listOpenFiles(model)).isEmpty();
    assertThat(translation.text()).isEqualTo(TARGET);
    assertThat(translation.sentences().getFirst().tokens()).containsSequence("black", "cat");
  }

  @Test
  void derivedSystemsCloseWithTheirRootButNotConversely() {
    TranslationSystem derived;
    try (TranslationSystem root = TranslationSystem.load(model)) {
      derived = root.withLearning();
      derived.withLearning().close();
      assertThat(root.translate(SOURCE).text()).isEqualTo(TARGET);
      assertThat(derived.translate(SOURCE).text()).isEqualTo(TARGET);
    }
    assertThatIllegalStateException().isThrownBy(() -> derived.translate(SOURCE));
  }

  @Test
  void closingABulkTranslatorUnmapsTheModel() {
    try (BulkTranslator _ =
        new BulkTranslator(
            model, TranslationSystem::withoutSentenceSplitting, Plugins.defaultContext())) {
      assertThat(listOpenFiles(model)).isNotEmpty();
    }
    assertThat(listOpenFiles(model)).isEmpty();
  }

  /// The cost listener runs directly after a stage's rename, and the report listener directly after
  /// the deletion of unused stages. A deleted file that is still mapped stays listed in `/proc`.
  @Test
  void trainingUnmapsStagesBeforeRenamingOrDeletingThem(@TempDir Path directory) {
    for (int seed = 2; seed <= 3; seed++) {
      List<String> events = new ArrayList<>();
      TranslationSystem.trainer("fr", "en")
          .train(ToyLanguage.generateText(200, seed))
          .tune(ToyLanguage.generateText(5, 1))
          .measure(cost -> {
            assertThat(listOpenFiles(directory.resolve(cost.stage()))).isEmpty();
            events.add(cost.parseKind());
          })
          .report(_ -> {
            assertThat(listOpenFiles(directory)).isEmpty();
            events.add("published");
          })
          .into(directory)
          .close();
      assertThat(events).contains("text", "links", "phrase-table", "tuning", "published");
    }
    TranslationSystem.retuner(directory).tune(ToyLanguage.generateText(5, 4)).close();
    assertThat(listOpenFiles(directory)).isEmpty();
  }

  @Test
  void closingDuringTranslationThrowsInTheTranslatingThreads() throws InterruptedException {
    int threadCount = 3;
    List<String> lines = ToyLanguage.generateText(200, 5).source();
    CountDownLatch started = new CountDownLatch(threadCount);
    List<Future<?>> results = new ArrayList<>();
    try (ExecutorService executor = Executors.newFixedThreadPool(threadCount);
        TranslationSystem system = TranslationSystem.load(model)) {
      for (int i = 0; i < threadCount; i++) {
        results.add(
            executor.submit(() -> {
              started.countDown();
              while (true) {
                lines.forEach(system::translate);
              }
            }));
      }
      started.await();
      assertThat(system.translate(SOURCE).text()).isEqualTo(TARGET);
    }
    for (Future<?> result : results) {
      assertThatThrownBy(result::get).hasCauseInstanceOf(IllegalStateException.class);
    }
    assertThat(listOpenFiles(model)).isEmpty();
  }

  /// Counts the loaded instances that are not yet closed.
  private static final class CloseableFeature extends AbstractComponent
      implements FeatureProvider, PhraseFeature, AutoCloseable {
    private final AtomicInteger openCount;
    private final boolean failsToLoad;

    CloseableFeature(AtomicInteger openCount, boolean failsToLoad) {
      super("closeable", "has no values");
      this.openCount = openCount;
      this.failsToLoad = failsToLoad;
    }

    @Override
    public Feature load(Stored stored) {
      openCount.incrementAndGet();
      if (failsToLoad) {
        throw new TolkException("load failed");
      }
      return this;
    }

    @Override
    public float[] initialWeights() {
      return new float[0];
    }

    @Override
    public void score(PhrasePair pair, Scores out) {}

    @Override
    public void close() {
      openCount.decrementAndGet();
    }
  }

  @Test
  void componentsCloseOnceWithTheSystemOrWhenLoadingFails(@TempDir Path directory) {
    AtomicInteger openCount = new AtomicInteger();
    Context context = TestRegistry.createContext(() -> new CloseableFeature(openCount, false));
    TranslationSystem system =
        ToyLanguage.createUntunedTrainer().feature("closeable").context(context).into(directory);
    assertThat(openCount).hasValue(1);
    system.close();
    system.close();
    assertThat(openCount).hasValue(0);

    Context failing = TestRegistry.createContext(() -> new CloseableFeature(openCount, true));
    assertThatThrownBy(() -> TranslationSystem.load(directory, failing)).hasMessage("load failed");
    assertThat(openCount).hasValue(0);
    assertThat(listOpenFiles(directory)).isEmpty();
  }
}
