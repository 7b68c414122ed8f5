/// Service interfaces and value types.
module org.tolkmt.api {
  requires static transitive org.jspecify;

  exports org.tolkmt.api;
  exports org.tolkmt.api.align;
  exports org.tolkmt.api.decode;
  exports org.tolkmt.api.lm;
  exports org.tolkmt.api.moses;
  exports org.tolkmt.api.phrase;
  exports org.tolkmt.api.search;
  exports org.tolkmt.api.text;
  exports org.tolkmt.api.tune;
  exports org.tolkmt.api.work;
}
