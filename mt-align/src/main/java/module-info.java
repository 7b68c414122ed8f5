/// Word and sentence alignment.
module org.tolkmt.align {
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.align;
  exports org.tolkmt.align.io;
  exports org.tolkmt.align.sentence;

  provides org.tolkmt.api.align.Aligner with
      org.tolkmt.align.DiagonalAligner,
      org.tolkmt.align.FertilityAligner.Ibm3,
      org.tolkmt.align.FertilityAligner.Ibm4,
      org.tolkmt.align.FertilityAligner.Ibm5,
      org.tolkmt.align.IbmAligner.Hmm,
      org.tolkmt.align.IbmAligner.Ibm1,
      org.tolkmt.align.IbmAligner.Ibm2,
      org.tolkmt.align.JointAligner;
  provides org.tolkmt.api.align.Symmetrizer with
      org.tolkmt.align.GrowDiag,
      org.tolkmt.align.GrowDiagFinal,
      org.tolkmt.align.GrowDiagFinalAnd,
      org.tolkmt.align.Intersect,
      org.tolkmt.align.Union;
  provides org.tolkmt.api.decode.FeatureProvider with
      org.tolkmt.align.order.SwapProvider;
  provides org.tolkmt.api.text.WordClasses with
      org.tolkmt.align.ExchangeClasses;
}
