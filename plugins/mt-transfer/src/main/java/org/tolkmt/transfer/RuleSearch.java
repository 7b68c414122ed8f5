package org.tolkmt.transfer;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;

/// The search of the [TransferEngine]. Translation is deterministic, so it only selects the
/// [Level].
@AutoService(Search.class)
@SuppressWarnings("rawtypes") // A service file cannot name type arguments.
public final class RuleSearch extends AbstractComponent implements Search<Translator> {
  /// Training drops longer sentences by default. The limit also keeps the decoding time linear.
  private static final int MAX_SOURCE_LENGTH = 80;

  private final Setting<Level> level =
      enumChoice("level", Level.getChoices(), "depth of the source analysis");

  public RuleSearch() {
    super("rules", "applies a grammar");
  }

  @Override
  public Class<Translator> getModelType() {
    return Translator.class;
  }

  @Override
  public Decoder createDecoder(Translator translator) {
    Level chosen = level.get();
    return new Decoder() {
      @Override
      public int getMaxSourceLength() {
        return MAX_SOURCE_LENGTH;
      }

      @Override
      public List<List<Hypothesis>> decodeBatch(List<DecoderInput> inputs, int nBestSize) {
        return inputs.stream()
            .map(input ->
                List.of(translator.translate(input.words(), chosen, Translator.TraceListener.NONE)))
            .toList();
      }
    };
  }
}
