package org.tolkmt.api.search;

/// The trained parameters that a [Search] decodes with, such as a log-linear model, a neural
/// network or a grammar. Implementations are immutable and shared by threads. The interface has no
/// methods, because only the searches of the same model type query a model.
public interface TranslationModel {}
