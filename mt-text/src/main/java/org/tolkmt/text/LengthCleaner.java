package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Optional;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Cleaner;

/// Drops long pairs, which align poorly, and pairs with a high length ratio, which are rarely
/// parallel.
@AutoService(Cleaner.class)
public final class LengthCleaner extends AbstractComponent implements Cleaner {
  private final Setting<Integer> maxLength =
      integer("max-length", 80, 1, Link.MAX_LENGTH, "maximum token count of either side");
  private final Setting<Integer> maxRatio =
      integer("max-ratio", 9, 1, Link.MAX_LENGTH, "maximum length ratio of the two sides");

  public LengthCleaner() {
    super("length", "drops pairs that are empty or exceed a length or length ratio limit");
  }

  @Override
  public Optional<String> reasonToDrop(List<String> source, List<String> target) {
    int shorter = Math.min(source.size(), target.size());
    int longer = Math.max(source.size(), target.size());
    if (shorter == 0) {
      return Optional.of("a side is blank");
    }
    if (longer > maxLength.get()) {
      return Optional.of("a side has more than " + maxLength.get() + " tokens");
    }
    if (longer > shorter * maxRatio.get()) {
      return Optional.of("a side is more than " + maxRatio.get() + " times as long as the other");
    }
    return Optional.empty();
  }
}
