/// The plugin registry, parallel loops, corpora and file formats that all stages share.
module org.tolkmt.core {
  requires it.unimi.dsi.fastutil.core;
  requires org.apache.commons.compress;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires org.slf4j;
  requires org.tolkmt.zstd;
  requires org.tukaani.xz;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.api;

  exports org.tolkmt.core;
  exports org.tolkmt.core.corpus;
  exports org.tolkmt.core.io;
  exports org.tolkmt.core.store;
  exports org.tolkmt.core.tune;

  uses org.tolkmt.api.Subcommand;
  uses org.tolkmt.api.align.Aligner;
  uses org.tolkmt.api.align.Symmetrizer;
  uses org.tolkmt.api.decode.Engine;
  uses org.tolkmt.api.decode.FeatureProvider;
  uses org.tolkmt.api.decode.Rescorer;
  uses org.tolkmt.api.lm.LanguageModelProvider;
  uses org.tolkmt.api.lm.Smoothing;
  uses org.tolkmt.api.phrase.PhraseExtractor;
  uses org.tolkmt.api.phrase.PhraseScorer;
  uses org.tolkmt.api.search.Search;
  uses org.tolkmt.api.text.Cleaner;
  uses org.tolkmt.api.text.CorpusFormat;
  uses org.tolkmt.api.text.DocumentFormat;
  uses org.tolkmt.api.text.TextStep;
  uses org.tolkmt.api.text.Tokenizer;
  uses org.tolkmt.api.text.WordClasses;
  uses org.tolkmt.api.tune.Metric;
  uses org.tolkmt.api.tune.Tuner;
  uses org.tolkmt.api.work.ClusterProvider;

  provides org.tolkmt.api.text.Tokenizer with
      org.tolkmt.core.corpus.WhiteSpaceTokenizer;
}
