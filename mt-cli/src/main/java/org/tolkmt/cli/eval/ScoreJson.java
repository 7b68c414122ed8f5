package org.tolkmt.cli.eval;

import org.tolkmt.eval.ScoreTable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The output of `tolk score --json`. A separate class, so that plain output never loads Jackson.
final class ScoreJson {
  private ScoreJson() {}

  /// Returns an array with one object per cell. If `sentenceLevel`, each has its 1-based `line`.
  static String format(ScoreTable table, boolean sentenceLevel) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (int row = 0; row < table.rows().size(); row++) {
      for (ScoreTable.Cell cell : table.rows().get(row)) {
        ObjectNode object =
            array
                .addObject()
                .put("system", cell.system())
                .put("metric", cell.metric())
                .put("score", cell.score())
                .put("signature", cell.signature());
        cell.margin().ifPresent(margin -> object.put("margin", margin));
        cell.pValue().ifPresent(pValue -> object.put("p_value", pValue));
        if (sentenceLevel) {
          object.put("line", row + 1);
        }
      }
    }
    return array.toString();
  }
}
