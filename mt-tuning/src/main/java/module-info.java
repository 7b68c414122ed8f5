/// Optimizers of log-linear weights.
module org.tolkmt.tuning {
  requires it.unimi.dsi.fastutil.core;
  requires static com.google.auto.service;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.tuning;

  provides org.tolkmt.api.tune.Tuner with
      org.tolkmt.tuning.Mert,
      org.tolkmt.tuning.Mira,
      org.tolkmt.tuning.Pro;
}
