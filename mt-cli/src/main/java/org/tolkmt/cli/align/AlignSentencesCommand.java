package org.tolkmt.cli.align;

import java.nio.file.Path;
import java.util.List;
import org.slf4j.LoggerFactory;
import org.tolkmt.align.sentence.Bead;
import org.tolkmt.align.sentence.SentenceAligner;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.corpus.WhiteSpace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Sentence-aligns two documents. Writes one tab-separated pair per line.",
    footer = "%nExample:%n  tolk align-sentences book.de book.fr > pairs.tsv")
public final class AlignSentencesCommand extends BaseCommand {
  @Parameters(
      index = "0",
      paramLabel = "SRC",
      description = "A document with one sentence per line.")
  private Path source;

  @Parameters(
      index = "1",
      paramLabel = "TGT",
      description = "Its translation, one sentence per line.")
  private Path target;

  @Option(
      names = "--beads",
      description = "Write 0-based line indices, as in [3, 4]:[5], including unaligned lines.")
  private boolean writeBeads;

  @Override
  protected void run(Context context) {
    List<String> sourceLines = readDocument(source);
    List<String> targetLines = readDocument(target);
    List<Bead> beads = SentenceAligner.align(sourceLines, targetLines, context.threads());
    List<Bead> pairs =
        beads.stream()
            .filter(bead -> bead.getSourceSize() > 0 && bead.getTargetSize() > 0)
            .toList();
    print(out -> {
      if (writeBeads) {
        beads.forEach(bead -> out.writeLine(bead.toString()));
      } else {
        pairs.forEach(bead ->
            out.writeLine(
                joinLines(sourceLines, bead.sourceStart(), bead.sourceEnd())
                    + "\t"
                    + joinLines(targetLines, bead.targetStart(), bead.targetEnd())));
      }
    });
    LoggerFactory.getLogger(AlignSentencesCommand.class)
        .info("Found {} pairs; {} lines are unaligned", pairs.size(), beads.size() - pairs.size());
  }

  private List<String> readDocument(Path file) {
    List<String> lines = readAll(file);
    if (lines.stream().allMatch(String::isBlank)) {
      throw new TolkException(file + ": empty; there are no sentences to align");
    }
    return lines;
  }

  /// Joins the lines in `[start, end)` with single spaces, because a tab separates the two sides.
  private static String joinLines(List<String> lines, int start, int end) {
    return String.join(" ", WhiteSpace.split(String.join(" ", lines.subList(start, end))));
  }
}
