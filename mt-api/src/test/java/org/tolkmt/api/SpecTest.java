package org.tolkmt.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecTest {
  @Test
  void parsesNestedSettings() {
    Spec spec = Spec.parse("lm:smoothing=(mine:a=1,b=2), order = 4");
    assertThat(spec).isEqualTo(new Spec("lm", Map.of("smoothing", "mine:a=1,b=2", "order", "4")));
    assertThat(Spec.parse(spec.toString())).isEqualTo(spec);
    assertThat(Spec.parse("cube")).hasToString("cube");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lm:", "lm:5", "lm:=5", "lm:order=5,"})
  void rejectsMalformedSpecs(String text) {
    assertThatThrownBy(() -> Spec.parse(text))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("key=value");
  }
}
