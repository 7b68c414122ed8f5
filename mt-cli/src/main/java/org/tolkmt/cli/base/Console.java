package org.tolkmt.cli.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;

/// The standard streams. Results are written to `out` as UTF-8, regardless of the locale.
///
/// @param in standard input
/// @param out standard output, which throws on write errors
/// @param err progress and messages
/// @param terminal whether `err` is a terminal, as detected by the launcher
public record Console(InputStream in, OutputStream out, PrintWriter err, boolean terminal) {
  public static Console system() {
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // The logger writes to System.err.
    System.setErr(err);
    return new Console(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintWriter(err, true, UTF_8),
        Boolean.getBoolean("tolk.terminal"));
  }
}
