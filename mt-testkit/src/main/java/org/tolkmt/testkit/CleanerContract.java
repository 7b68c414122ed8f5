package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.tolkmt.api.text.Cleaner;

/// The contract of a [Cleaner].
public abstract class CleanerContract extends Contract<Cleaner> {
  protected CleanerContract(String... specs) {
    super(Cleaner.class, specs);
  }

  @ComponentTest
  void dropsPairsWithAnEmptySideWithoutQuotingThem(Cleaner cleaner) {
    List<String> words = List.of("xyzzy");
    for (Optional<String> reason :
        List.of(cleaner.reasonToDrop(words, List.of()), cleaner.reasonToDrop(List.of(), words))) {
      assertTrue(reason.isPresent(), "a pair with an empty side must be dropped");
      assertFalse(reason.orElseThrow().contains("xyzzy"), "a reason must not quote the pair");
    }
  }
}
