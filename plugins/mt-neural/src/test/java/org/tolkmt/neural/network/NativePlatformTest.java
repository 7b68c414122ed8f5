package org.tolkmt.neural.network;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.tolkmt.api.TolkException;

class NativePlatformTest {
  @Test
  void errorNamesUnsupportedPlatform() {
    assertThatThrownBy(() -> NativePlatform.requireLibrary("linux-arm64"))
        .isInstanceOf(TolkException.class)
        .hasMessageStartingWith("mt-neural has no PyTorch library for linux-arm64");
  }
}
