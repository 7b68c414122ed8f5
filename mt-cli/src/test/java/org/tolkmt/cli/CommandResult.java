package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.tolkmt.cli.base.Console;

/// A command's exit status, standard output and standard error.
record CommandResult(int status, String out, String err) {
  static CommandResult of(Object... arguments) {
    return withInput("", arguments);
  }

  static CommandResult withInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintWriter(err, true),
            false);
    int status =
        Tolk.run(console, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(status, out.toString(UTF_8), err.toString());
  }

  /// Asserts exit status 0, and returns the standard output.
  String requireOutput() {
    assertThat(status).as(err).isZero();
    return out;
  }

  void assertOneMessage(int expectedStatus, String... parts) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).startsWith("tolk: ").contains(parts);
  }
}
