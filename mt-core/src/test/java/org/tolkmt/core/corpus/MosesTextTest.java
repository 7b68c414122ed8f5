package org.tolkmt.core.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MosesTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"|||", "<s>", "&amp;", "&amp;lt;", "[X]", "l'\"", "&#124;", "a\0b"})
  void escapesAreReversibleAndLeaveNothingReserved(String word) {
    assertThat(MosesText.escape(word)).doesNotContain("|", "<", "[", "'", "\"", "\0");
    assertThat(MosesText.unescape(MosesText.escape(word))).isEqualTo(word);
  }
}
