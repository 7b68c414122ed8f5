package org.tolkmt.cli;

import java.util.List;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.api.text.DocumentFormat;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.api.work.ClusterProvider;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.Output;
import org.tolkmt.core.Plugins;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(
    description = "Lists every service, its components, their options and their jars.",
    footer = "%nExample:%n  tolk plugins")
final class PluginsCommand extends BaseCommand {
  private static final List<Class<? extends Component>> SERVICES =
      List.of(
          CorpusFormat.class,
          DocumentFormat.class,
          Tokenizer.class,
          TextStep.class,
          Cleaner.class,
          WordClasses.class,
          Aligner.class,
          Symmetrizer.class,
          PhraseExtractor.class,
          PhraseScorer.class,
          LanguageModelProvider.class,
          Smoothing.class,
          Engine.class,
          FeatureProvider.class,
          Search.class,
          Rescorer.class,
          Tuner.class,
          Metric.class,
          ClusterProvider.class,
          Subcommand.class);

  @Option(names = "--json", description = "Write a JSON list, with an object for each component.")
  private boolean json;

  @Override
  protected void run(Context context) {
    ArrayNode objects = JsonNodeFactory.instance.arrayNode();
    print(out -> {
      for (Class<? extends Component> service : SERVICES) {
        List<? extends Component> components = context.registry().getAll(service);
        if (json) {
          components.forEach(each ->
              describe(
                  each, objects.addObject().put("service", Registry.formatServiceName(service))));
        } else {
          out.writeLine(Registry.formatServiceName(service));
          components.forEach(each -> describe(each, out));
        }
      }
      if (json) {
        out.writeLine(objects.toString());
      }
    });
    // A lookup by name throws if two components share that name.
    SERVICES.forEach(service ->
        context
            .registry()
            .getAll(service)
            .forEach(each -> context.registry().get(service, each.name())));
  }

  private static void describe(Component component, Output out) {
    out.formatLine(
        "  %-22s %s  [%s]",
        component.name(), component.description(), Plugins.getJarName(component));
    for (Setting<?> setting : component.settings()) {
      out.formatLine(
          "    %-24s %s (%s)",
          setting.key() + "=" + setting.text(), setting.description(), setting.type());
    }
  }

  private static void describe(Component component, ObjectNode object) {
    object
        .put("name", component.name())
        .put("description", component.description())
        .put("jar", Plugins.getJarName(component));
    ArrayNode options = object.putArray("options");
    for (Setting<?> setting : component.settings()) {
      options
          .addObject()
          .put("name", setting.key())
          .put("type", setting.type())
          .put("default", setting.text())
          .put("description", setting.description());
    }
  }
}
