package org.tolkmt.experiment;

import java.util.List;
import org.tolkmt.pipeline.TrainingReport;

/// The result of one system with one seed.
///
/// @param report the training report
/// @param translations the translation of the test set
/// @param seconds the wall-clock time of that translation
record RunResult(TrainingReport report, List<String> translations, double seconds) {}
