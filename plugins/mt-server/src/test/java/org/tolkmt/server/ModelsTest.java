package org.tolkmt.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TranslationSystem;

class ModelsTest {
  @TempDir Path directory;

  private TranslationSystem trainSystem(String source, String target) {
    return TranslationSystem.trainer(source, target)
        .preset("classic")
        .use(Tuner.class, "none")
        .train(new ParallelText(List.of("a b", "a c", "b c"), List.of("x y", "x z", "y z")))
        .into(directory.resolve(source + "_" + target));
  }

  @Test
  void selectsOnlyAModelOfTheRequestedScript() {
    try (TranslationSystem toTraditional = trainSystem("en", "zh-TW");
        TranslationSystem toSimplified = trainSystem("en", "zh-CN");
        TranslationSystem fromSimplified = trainSystem("zh-Hans", "en")) {
      Models all = new Models(List.of(toTraditional, toSimplified, fromSimplified), false);
      assertThat(all.get("en", all.resolveLanguage("zh-Hant"))).isSameAs(toTraditional);
      assertThat(all.get("en", all.resolveLanguage("zh"))).isSameAs(toSimplified);
      assertThat(all.get(all.resolveLanguage("zh-CN"), "en")).isSameAs(fromSimplified);
      assertThatThrownBy(() -> all.get(all.resolveLanguage("zh-Hant"), "en"))
          .hasMessageContaining("en is not available as a target language from zh-TW");

      Models simplified = new Models(List.of(toSimplified), false);
      assertThatThrownBy(() -> simplified.resolveLanguage("zh-Hant"))
          .hasMessageContaining("not supported; choose from en, zh-CN");
    }
  }
}
