package org.tolkmt.documents;

import java.util.Set;

/** Decides from its state whether an XLIFF target is a reference translation. */
final class XliffStates {
  /** The {@code subState} of Tolk's own translations in XLIFF 2. */
  static final String MT_SUB_STATE = "tolk:mt";

  /**
   * The states and qualifiers of XLIFF 1.2, and Trados' confirmation levels as Okapi names them,
   * that mark the text as unfinished or rejected. The two {@code adaptation} states are absent,
   * since they concern only non-textual data.
   */
  private static final Set<String> UNFINISHED =
      Set.of(
          "new",
          "needs-translation",
          "needs-l10n",
          "needs-review-translation",
          "needs-review-l10n",
          "rejected-grammar",
          "rejected-inaccurate",
          "rejected-length",
          "rejected-spelling",
          "x-sdl-Draft",
          "x-sdl-RejectedTranslation",
          "x-sdl-RejectedSignOff");

  /** Qualifiers of text that a tool proposed. They may remain after a review. */
  private static final Set<String> SUGGESTED =
      Set.of("mt", "mt-suggestion", "leveraged-mt", "tm-suggestion", "fuzzy-match");

  private static final Set<String> REVIEWED = Set.of("reviewed", "signed-off", "final");

  private XliffStates() {}

  /**
   * Whether a target is neither unfinished nor an unreviewed suggestion.
   *
   * @param qualifier the {@code state-qualifier}, or the {@code subState} without its prefix
   * @param approved whether the unit has {@code approved="yes"}
   */
  static boolean isReference(String state, String qualifier, boolean approved) {
    return !UNFINISHED.contains(state)
        && !UNFINISHED.contains(qualifier)
        && (approved || REVIEWED.contains(state) || !SUGGESTED.contains(qualifier));
  }
}
