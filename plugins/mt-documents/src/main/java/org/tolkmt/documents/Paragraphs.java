package org.tolkmt.documents;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.tolkmt.api.text.Piece;

/// Collects a document's paragraphs, so that they are translated in one batch.
final class Paragraphs {
  private final List<CodedText> sources = new ArrayList<>();
  private final List<Consumer<List<Piece>>> targets = new ArrayList<>();

  /// Queues `source`, unless it has no letters. `target` receives the coded text of the
  /// translation.
  void add(CodedText source, UnaryOperator<String> escape, Consumer<String> target) {
    if (source.hasWords()) {
      sources.add(source);
      targets.add(translation -> target.accept(source.format(translation, escape)));
    }
  }

  void translate(UnaryOperator<List<List<Piece>>> translator) {
    List<List<Piece>> translations =
        translator.apply(sources.stream().map(CodedText::pieces).toList());
    for (int k = 0; k < targets.size(); k++) {
      targets.get(k).accept(translations.get(k));
    }
  }
}
