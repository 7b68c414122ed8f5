package org.tolkmt.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.Context;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.eval.ScoreTable.SystemOutput;

class ScoreTableTest {
  private static final Context CONTEXT = Plugins.defaultContext();
  private static final List<List<String>> REFERENCES = List.of(List.of("a b c d", "e f g h"));
  private static final SystemOutput EXACT = new SystemOutput("exact", REFERENCES.getFirst());
  private static final SystemOutput HALF = new SystemOutput("half", List.of("a b c d", "w x y z"));
  private static final List<Metric> METRICS = List.of(new Bleu(), new Ter());

  @Test
  void oneSystemGetsOneLinePerMetric() {
    assertThat(ScoreTable.of(List.of(EXACT), REFERENCES, METRICS, false, CONTEXT).toText().lines())
        .containsExactly(
            "BLEU = 100.00  nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp",
            "TER = 0.00  nrefs:1|case:lc|tok:tercom|norm:no|punct:yes|asian:no");
  }

  @Test
  void laterSystemsAreTestedAgainstTheFirst() {
    ScoreTable table = ScoreTable.of(List.of(EXACT, HALF), REFERENCES, METRICS, false, CONTEXT);
    assertThat(table.toText())
        .containsPattern("(?m)^exact +100.00 ± 0.00 +0.00 ± 0.00 *$")
        .containsPattern("(?m)^half +50.00 ± 50.00 \\(p = ");
  }

  @Test
  void sentenceScoresHaveOneRowPerLine() {
    assertThat(ScoreTable.ofSentences(HALF, REFERENCES, METRICS, CONTEXT).toTsv())
        .isEqualTo("100.0000\t0.0000\n0.0000\t100.0000");
  }
}
