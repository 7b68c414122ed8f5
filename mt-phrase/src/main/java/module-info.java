/// Phrase extraction, phrase tables and lexicalized reordering.
module org.tolkmt.phrase {
  requires it.unimi.dsi.fastutil.core;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.phrase;

  provides org.tolkmt.api.decode.FeatureProvider with
      org.tolkmt.phrase.CountIndicators,
      org.tolkmt.phrase.HierarchicalMsdProvider,
      org.tolkmt.phrase.MsdProvider,
      org.tolkmt.phrase.PhraseTableProvider,
      org.tolkmt.phrase.SimilarPairsProvider,
      org.tolkmt.phrase.SparseFeatures,
      org.tolkmt.phrase.oov.OovFeatureProvider;
  provides org.tolkmt.api.phrase.PhraseExtractor with
      org.tolkmt.phrase.ConsistentExtractor,
      org.tolkmt.phrase.WordExtractor;
  provides org.tolkmt.api.phrase.PhraseScorer with
      org.tolkmt.phrase.GoodTuring,
      org.tolkmt.phrase.KneserNeyPhrases,
      org.tolkmt.phrase.RelativeFrequency;
}
