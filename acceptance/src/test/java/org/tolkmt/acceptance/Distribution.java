package org.tolkmt.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// The core archive, unpacked in a directory whose name contains a space.
record Distribution(Path home) {
  static final Path ARCHIVE = Path.of(System.getProperty("tolk.zip")).toAbsolutePath();

  static Distribution unpackIn(Path directory) throws IOException, InterruptedException {
    Path parent = Files.createDirectory(directory.resolve("my programs"));
    new Distribution(parent).bash(parent, "unzip -q '" + ARCHIVE + "'");
    return new Distribution(parent.resolve(ARCHIVE.getFileName().toString().replace(".zip", "")));
  }

  void install(String plugin) throws IOException, InterruptedException {
    Path archive =
        Path.of(
            "plugins",
            plugin,
            "target",
            plugin + "-" + System.getProperty("tolk.version") + "-plugin.zip");
    bash(home.resolve("plugins"), "unzip -q '" + archive.toAbsolutePath() + "'");
  }

  /// Runs `script` in `directory` with `tolk` on the `PATH`, asserts exit status 0, and returns its
  /// merged standard output and error.
  String bash(Path directory, String script) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
            .directory(directory.toFile())
            .redirectErrorStream(true);
    builder.environment().put("TOLK_HOME", home.toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // No background process may write to a directory that the test deletes.
    builder.environment().put("TOLK_AOT", "wait");
    // Short runs end sooner without the optimising compiler.
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder
        .environment()
        .merge(
            "PATH", home.resolve("bin").toString(), (path, bin) -> bin + File.pathSeparator + path);
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", script, output).isZero();
    return output;
  }
}
