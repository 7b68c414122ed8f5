package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.api.text.Token;
import org.tolkmt.pipeline.model.TextProcessor;

/// The word alignment between a line and its translation, as character ranges.
///
/// @param source the source tokens, with their ranges in the line
/// @param target the target tokens, with their ranges in the translation
/// @param alignedSources for each target token, the source tokens that it is aligned to, or else
///   those of its phrase pair; subwords of one word count once
/// @param aligned the indices of the target tokens that have alignment points
record CharacterAlignment(
    List<Token> source, List<Token> target, List<Set<Token>> alignedSources, BitSet aligned) {

  /// `hypotheses` has one element for each of `sentences`.
  static CharacterAlignment of(
      List<SourceSentence> sentences, List<Hypothesis> hypotheses, TextProcessor target) {
    List<Token> sourceTokens = new ArrayList<>();
    List<Token> targetTokens = new ArrayList<>();
    List<Set<Token>> partners = new ArrayList<>();
    BitSet linked = new BitSet();
    for (int s = 0; s < sentences.size(); s++) {
      SourceSentence sentence = sentences.get(s);
      Hypothesis hypothesis = hypotheses.get(s);
      sourceTokens.addAll(sentence.tokens());
      // Maps an index of the hypothesis to an index of targetTokens.
      int[] targetOf = new int[hypothesis.tokens().size()];
      for (Token token : sentence.postprocess(hypothesis, target)) {
        Arrays.fill(targetOf, token.start(), token.end(), targetTokens.size());
        targetTokens.add(token);
        partners.add(new TreeSet<>(Comparator.comparingInt(Token::start)));
      }
      List<List<Integer>> sources = hypothesis.groupAlignmentByTarget();
      for (SpanPair span : hypothesis.spans()) {
        for (int j = span.targetStart(); j < span.targetEnd(); j++) {
          for (int i : sources.get(j)) {
            linked.set(targetOf[j]);
            partners.get(targetOf[j]).add(sentence.words().get(i));
          }
        }
        List<Token> phrase = sentence.words().subList(span.sourceStart(), span.sourceEnd());
        for (int j = span.targetStart(); j < span.targetEnd(); j++) {
          if (!linked.get(targetOf[j])) {
            partners.get(targetOf[j]).addAll(phrase);
          }
        }
      }
    }
    return new CharacterAlignment(
        sourceTokens, target.tokenizer().detokenize(targetTokens).tokens(), partners, linked);
  }
}
