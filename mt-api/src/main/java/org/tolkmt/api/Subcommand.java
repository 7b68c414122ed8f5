package org.tolkmt.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/// A command that a plugin adds to `tolk`. It is invoked by its name, and has no settings.
public interface Subcommand extends Component {
  /// Runs the command. A [TolkException] is reported as one message and a non-zero exit status.
  ///
  /// @param arguments the command-line arguments except the options common to all commands; may
  ///   include `--help`
  /// @param in standard input
  /// @param out standard output, for results
  /// @param context the thread count, the plugins and the listener for progress
  /// @throws IOException if reading or writing fails
  void run(List<String> arguments, InputStream in, OutputStream out, Context context)
      throws IOException;
}
