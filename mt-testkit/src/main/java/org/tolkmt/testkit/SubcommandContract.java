package org.tolkmt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.tolkmt.api.Subcommand;

/// The contract of a [Subcommand].
public abstract class SubcommandContract extends Contract<Subcommand> {
  protected SubcommandContract(String... specs) {
    super(Subcommand.class, specs);
  }

  @ComponentTest
  protected void printsHelpWithItsName(Subcommand command) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    command.run(List.of("--help"), InputStream.nullInputStream(), out, context);
    assertTrue(
        out.toString(UTF_8).contains(command.name()),
        "the output of --help must contain the command name");
  }
}
