/// N-gram language models and their decoder features.
module org.tolkmt.lm {
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.lm;
  exports org.tolkmt.lm.feature;
  exports org.tolkmt.lm.joint;
  exports org.tolkmt.lm.smoothing;

  provides org.tolkmt.api.decode.FeatureProvider with
      org.tolkmt.lm.feature.ClassModelProvider,
      org.tolkmt.lm.feature.LanguageModelFeatureProvider,
      org.tolkmt.lm.feature.OperationModelProvider,
      org.tolkmt.lm.feature.SimilarModelProvider,
      org.tolkmt.lm.joint.JointModelProvider;
  provides org.tolkmt.api.lm.LanguageModelProvider with
      org.tolkmt.lm.NgramProvider;
  provides org.tolkmt.api.lm.Smoothing with
      org.tolkmt.lm.smoothing.AbsoluteDiscounting,
      org.tolkmt.lm.smoothing.AddK,
      org.tolkmt.lm.smoothing.Katz,
      org.tolkmt.lm.smoothing.KneserNey,
      org.tolkmt.lm.smoothing.NoSmoothing,
      org.tolkmt.lm.smoothing.StupidBackoff,
      org.tolkmt.lm.smoothing.WittenBell;
}
