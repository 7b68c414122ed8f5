package org.tolkmt.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.io.LineReader;

/// The subcommand `tolk grammar`, which exports the bundled grammar.
@AutoService(Subcommand.class)
public final class GrammarCommand extends AbstractComponent implements Subcommand {
  private static final String USAGE = "Usage: tolk grammar DIR";

  public GrammarCommand() {
    super("grammar", "Writes the English to Hindi grammar into a new directory for editing.");
  }

  @Override
  public void run(List<String> arguments, InputStream in, OutputStream out, Context context)
      throws IOException {
    if (arguments.contains("--help") || arguments.contains("-h")) {
      out.write(
          (USAGE
                  + "\n"
                  + description()
                  + "\n\nExample:\n  tolk grammar mine\n  tolk train --engine transfer:grammar=mine --src en --tgt hi --model model\n")
              .getBytes(UTF_8));
      return;
    }
    if (arguments.size() != 1 || arguments.get(0).startsWith("-")) {
      throw new UsageException("expected one directory argument. " + USAGE);
    }
    Path directory = Path.of(arguments.get(0));
    if (Files.exists(directory)
        && !(Files.isDirectory(directory) && PathUtils.isEmptyDirectory(directory))) {
      throw new TolkException(directory + ": already exists; choose a new or empty directory");
    }
    Files.createDirectories(directory);
    for (String name : Grammar.getFileNames()) {
      try (LineReader lines = Grammar.openFile("", name)) {
        Files.write(directory.resolve(name), lines.toList());
      }
    }
  }
}
