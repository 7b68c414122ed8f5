package org.tolkmt.pipeline.translate;

import java.util.List;
import java.util.Optional;
import org.tolkmt.api.search.DecoderInput;

/// The options of a [LineTranslator] that do not affect its decoder.
///
/// @param splitSentences whether a line is split into sentences
/// @param glossary the terms whose translations are forced
/// @param forcedSpans more forced spans, with token indices from the start of the line
/// @param corrections replaces the translations of corrected lines and sentences
/// @param reranker reorders the n-best list of each sentence
public record LineOptions(
    boolean splitSentences,
    GlossaryIndex glossary,
    List<DecoderInput.ForcedSpan> forcedSpans,
    Optional<CorrectionLookup> corrections,
    Optional<NBestReranker> reranker) {
  public LineOptions withSplitSentences(boolean splitSentences) {
    return new LineOptions(splitSentences, glossary, forcedSpans, corrections, reranker);
  }

  public LineOptions withGlossary(GlossaryIndex glossary) {
    return new LineOptions(splitSentences, glossary, forcedSpans, corrections, reranker);
  }

  public LineOptions withForcedSpans(List<DecoderInput.ForcedSpan> forcedSpans) {
    return new LineOptions(splitSentences, glossary, forcedSpans, corrections, reranker);
  }

  public LineOptions withCorrections(Optional<CorrectionLookup> corrections) {
    return new LineOptions(splitSentences, glossary, forcedSpans, corrections, reranker);
  }

  public LineOptions withReranker(Optional<NBestReranker> reranker) {
    return new LineOptions(splitSentences, glossary, forcedSpans, corrections, reranker);
  }
}
