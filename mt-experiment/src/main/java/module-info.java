/// Grids of systems, and their report.
module org.tolkmt.experiment {
  requires gg.jte.runtime;
  requires org.apache.commons.io;
  requires org.slf4j;
  requires org.tolkmt.core;
  requires org.tolkmt.eval;
  requires static java.compiler;
  requires tools.jackson.core;
  requires tools.jackson.databind;
  requires transitive org.tolkmt.pipeline;

  exports org.tolkmt.experiment;

  opens org.tolkmt.experiment to
      tools.jackson.databind;
}
