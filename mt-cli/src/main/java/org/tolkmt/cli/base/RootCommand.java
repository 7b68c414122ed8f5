package org.tolkmt.cli.base;

import org.tolkmt.api.Context;

/// The top-level command, which holds the state that its subcommands share.
public interface RootCommand {
  Console console();

  /// Returns the default context, with the plugins loaded.
  Context context();
}
