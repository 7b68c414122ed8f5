package org.tolkmt.cli;

import java.util.Locale;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.align.AlignCommand;
import org.tolkmt.cli.align.AlignSentencesCommand;
import org.tolkmt.cli.align.PhrasesCommand;
import org.tolkmt.cli.data.DataCommand;
import org.tolkmt.cli.data.DemoCommand;
import org.tolkmt.cli.eval.ExperimentCommand;
import org.tolkmt.cli.eval.ScoreCommand;
import org.tolkmt.cli.lm.LmCommand;
import org.tolkmt.cli.model.ExportCommand;
import org.tolkmt.cli.model.ImportCommand;
import org.tolkmt.cli.model.LearnCommand;
import org.tolkmt.cli.model.TrainCommand;
import org.tolkmt.cli.model.TranslateCommand;
import org.tolkmt.cli.model.TuneCommand;
import org.tolkmt.cli.text.TextCommand;

/// The built-in commands, in the order of `--help`.
enum BuiltInCommand {
  DEMO("cli"),
  TRAIN("cli"),
  TRANSLATE("cli"),
  TUNE("cli"),
  LEARN("cli"),
  SCORE("eval"),
  ALIGN("align"),
  ALIGN_SENTENCES("align"),
  PHRASES("phrase"),
  LM("lm"),
  IMPORT("cli"),
  EXPORT("cli"),
  TEXT("text"),
  EXPERIMENT("experiment"),
  DATA("cli"),
  PLUGINS("cli"),
  COMPLETION("cli"),
  REFERENCE("cli");

  /// The module that the command requires, which a distribution may omit.
  private final String module;

  BuiltInCommand(String module) {
    this.module = module;
  }

  String getCommandName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /// Throws a [UsageException] if the required module is not on the class path.
  void requireModule() {
    if (!isPresent()) {
      throw new UsageException(
          "this distribution lacks mt-" + module + ", which tolk " + getCommandName() + " needs");
    }
  }

  boolean isPresent() {
    return BuiltInCommand.class.getResource("/org/tolkmt/" + module + "/package-info.class")
        != null;
  }

  /// Instantiates the command, whose class is not loaded before this call.
  Object create(String subcommandName) {
    return switch (this) {
      case DEMO -> new DemoCommand();
      case TRAIN -> TrainCommand.create();
      case TRANSLATE -> new TranslateCommand();
      case TUNE -> new TuneCommand();
      case LEARN -> new LearnCommand();
      case SCORE -> new ScoreCommand();
      case ALIGN -> new AlignCommand();
      case ALIGN_SENTENCES -> new AlignSentencesCommand();
      case PHRASES -> new PhrasesCommand();
      case LM -> LmCommand.create(subcommandName);
      case IMPORT -> new ImportCommand();
      case EXPORT -> new ExportCommand();
      case TEXT -> new TextCommand();
      case EXPERIMENT -> new ExperimentCommand();
      case DATA -> new DataCommand();
      case PLUGINS -> new PluginsCommand();
      case COMPLETION -> new CompletionCommand();
      case REFERENCE -> new ReferenceCommand();
    };
  }
}
