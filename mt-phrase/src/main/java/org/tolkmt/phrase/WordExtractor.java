package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;

/// Extracts one single-word pair per alignment link, for word-based translation.
@AutoService(PhraseExtractor.class)
public final class WordExtractor extends AbstractComponent implements PhraseExtractor {
  public WordExtractor() {
    super("words", "one single-word pair per alignment link");
  }

  @Override
  public void extract(SentencePair sentences, Sink sink) {
    for (int link : sentences.links()) {
      sink.accept(
          Link.source(link), Link.source(link) + 1, Link.target(link), Link.target(link) + 1);
    }
  }
}
