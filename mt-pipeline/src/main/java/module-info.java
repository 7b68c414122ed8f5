/// Trains, loads and runs translation systems.
module org.tolkmt.pipeline {
  requires it.unimi.dsi.fastutil.core;
  requires java.management;
  requires org.apache.commons.io;
  requires org.slf4j;
  requires static com.google.auto.service;
  requires tools.jackson.core;
  requires tools.jackson.databind;
  requires tools.jackson.dataformat.toml;
  requires transitive org.tolkmt.core;

  exports org.tolkmt.pipeline;
  exports org.tolkmt.pipeline.config;
  exports org.tolkmt.pipeline.format;

  provides org.tolkmt.api.decode.Engine with
      org.tolkmt.pipeline.PhraseEngine;
}
