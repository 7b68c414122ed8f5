package org.tolkmt.transfer;

import java.util.ArrayList;
import java.util.List;
import org.tolkmt.core.io.LineReader;

/// Rules that are applied in sequence, each to the whole sentence.
record RuleFile(List<Rule.Named> rules) {
  /** Blank lines and those that start with {@code #} are skipped. */
  static RuleFile read(LineReader lines) {
    List<Rule.Named> rules = new ArrayList<>();
    Grammar.forEachLine(
        lines, line -> rules.add(Rule.parse(line.strip(), (int) lines.getLineNumber())));
    return new RuleFile(rules);
  }

  /** Returns the rules that fired. */
  List<Rule.Named> apply(List<Node> trees) {
    List<Rule.Named> fired = new ArrayList<>();
    for (Rule.Named named : rules) {
      if (named.rule().apply(trees)) {
        fired.add(named);
      }
    }
    return fired;
  }
}
