/// Tokenization, truecasing, subwords and corpus cleaning.
module org.tolkmt.text {
  requires com.ibm.icu;
  requires it.unimi.dsi.fastutil.core;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.text;

  provides org.tolkmt.api.text.Cleaner with
      org.tolkmt.text.LengthCleaner;
  provides org.tolkmt.api.text.CorpusFormat with
      org.tolkmt.text.CsvFormat,
      org.tolkmt.text.TsvFormat;
  provides org.tolkmt.api.text.TextStep with
      org.tolkmt.text.BpeStep,
      org.tolkmt.text.SuffixSplitter,
      org.tolkmt.text.Truecaser;
  provides org.tolkmt.api.text.Tokenizer with
      org.tolkmt.text.CharacterTokenizer,
      org.tolkmt.text.StandardTokenizer;
}
