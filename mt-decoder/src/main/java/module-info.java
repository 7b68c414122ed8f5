/// Phrase-based search and n-best lists.
module org.tolkmt.decoder {
  requires it.unimi.dsi.fastutil.core;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.decoder;

  provides org.tolkmt.api.decode.FeatureProvider with
      org.tolkmt.decoder.Distortion,
      org.tolkmt.decoder.PhrasePenalty,
      org.tolkmt.decoder.UnknownWordPenalty,
      org.tolkmt.decoder.WordPenalty;
  provides org.tolkmt.api.search.Search with
      org.tolkmt.decoder.BeamSearch,
      org.tolkmt.decoder.CubePruning;
}
