package org.tolkmt.cli.data;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Downloads public corpora.",
    mixinStandardHelpOptions = true,
    subcommands = {DataCommand.ListAll.class, DataCommand.Get.class},
    footer = "%nExample:%n  tolk data get multi30k multi30k")
public final class DataCommand {
  /// The name of the bundled corpus.
  static final String DEMO = "demo";

  @Command(
      name = "list",
      description = "Lists the corpora and their licenses.",
      footer = "%nExample:%n  tolk data list")
  static final class ListAll extends BaseCommand {
    @Override
    protected void run(Context context) {
      print(out -> {
        out.writeLine(
            DEMO
                + ": the small model-written German-English corpus inside Tolk, with dev and test sets");
        PublicCorpus.ALL.forEach(corpus -> describe(corpus, out));
      });
    }
  }

  @Command(
      name = "get",
      description =
          "Downloads a corpus and verifies its checksums. Uses https_proxy, http_proxy and no_proxy.",
      footer = "%nExample:%n  tolk data get multi30k multi30k")
  static final class Get extends BaseCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "A name from 'tolk data list'.")
    private String name;

    @Parameters(index = "1", paramLabel = "DIR", description = "The output directory.")
    private Path outputDirectory;

    @Option(names = "--from", paramLabel = "URL", description = "The base URL of a mirror.")
    private @Nullable URI mirror;

    @Override
    protected void run(Context context) {
      if (name.equals(DEMO)) {
        DemoCorpus.copyTo(outputDirectory);
        print(out -> out.formatLine("The files are in %s.", outputDirectory));
        return;
      }
      PublicCorpus corpus = PublicCorpus.getByName(name);
      new Downloader(
              mirror == null ? corpus.origin() : mirror,
              new ProxyEnvironment(System.getenv()),
              context.progress())
          .download(corpus.files(), outputDirectory);
      print(out -> {
        describe(corpus, out);
        out.formatLine("\nThe files are in %s, and their checksums are right.", outputDirectory);
      });
    }
  }

  private static void describe(PublicCorpus corpus, Output out) {
    out.formatLine(
        "%s: %s\n  Licence: %s\n  Cite: %s",
        corpus.name(), corpus.description(), corpus.license(), corpus.citation());
  }
}
