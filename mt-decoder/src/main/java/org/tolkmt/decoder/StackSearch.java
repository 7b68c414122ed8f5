package org.tolkmt.decoder;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.moses.MosesSearch;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.Search;

/// The base of the stack searches: declares the common settings and creates the [PhraseDecoder].
abstract class StackSearch extends AbstractComponent
    implements Search<LogLinearModel>, MosesSearch {
  private final Setting<Integer> distortionLimit =
      integer(
          "distortion-limit",
          6,
          -1,
          PhraseDecoder.MAX_SOURCE_LENGTH,
          "maximum jump distance; 0 is monotone, -1 unlimited");
  private final Setting<Integer> tableLimit =
      integer(
          "table-limit",
          20,
          0,
          Integer.MAX_VALUE,
          "maximum translations per source phrase; 0 is unlimited");

  StackSearch(String name, String description) {
    super(name, description);
  }

  /// The strategy that selects which extensions enter a stack. Not thread-safe.
  @FunctionalInterface
  interface Expander {
    /** Extends hypotheses along the edges into the open stack, and closes it. */
    void fillStack(SearchSpace space, Edges edges);
  }

  abstract Expander createExpander(LogLinearModel model);

  @Override
  public final Class<LogLinearModel> getModelType() {
    return LogLinearModel.class;
  }

  @Override
  public final Decoder createDecoder(LogLinearModel model) {
    int maxDistortion =
        distortionLimit.get() < 0 ? PhraseDecoder.MAX_SOURCE_LENGTH : distortionLimit.get();
    int maxOptionCount = tableLimit.get() == 0 ? Integer.MAX_VALUE : tableLimit.get();
    return new PhraseDecoder(model, maxDistortion, maxOptionCount, () -> createExpander(model));
  }

  /// Returns the `moses.ini` sections that all stack searches have, as a mutable map.
  final SequencedMap<String, String> exportCommonSettings(int searchAlgorithm) {
    SequencedMap<String, String> sections = new LinkedHashMap<>();
    sections.put("search-algorithm", Integer.toString(searchAlgorithm));
    sections.put("distortion-limit", distortionLimit.get().toString());
    return sections;
  }
}
