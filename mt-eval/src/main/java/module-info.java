/// Translation metrics and significance tests.
module org.tolkmt.eval {
  requires extjwnl;
  requires it.unimi.dsi.fastutil.core;
  requires org.apache.opennlp.tools;
  requires org.slf4j;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.eval;

  provides org.tolkmt.api.decode.Rescorer with
      org.tolkmt.eval.MinimumBayesRisk;
  provides org.tolkmt.api.tune.Metric with
      org.tolkmt.eval.Bleu,
      org.tolkmt.eval.Chrf,
      org.tolkmt.eval.Chrf.PlusPlus,
      org.tolkmt.eval.Meteor,
      org.tolkmt.eval.Ter;
}
