package org.tolkmt.neural.network;

import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.tolkmt.api.TolkException;

/// Checks that the class path has PyTorch's native library for this operating system and processor.
public final class NativePlatform {
  private NativePlatform() {}

  public static void requireLibrary() {
    requireLibrary(Loader.Detector.getPlatform());
  }

  /// Throws [TolkException] if there is no library for `platform`, such as `linux-arm64`.
  static void requireLibrary(String platform) {
    ClassLoader loader = NativePlatform.class.getClassLoader();
    if (Stream.of(platform, platform + "-gpu")
        .allMatch(name -> loader.getResource("org/bytedeco/pytorch/" + name + "/") == null)) {
      throw new TolkException(
          "mt-neural has no PyTorch library for "
              + platform
              + "; build the plugin on the machine that runs it, which must be linux-x86_64,"
              + " macosx-arm64, macosx-x86_64 or windows-x86_64");
    }
  }
}
