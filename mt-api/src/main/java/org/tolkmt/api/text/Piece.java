package org.tolkmt.api.text;

/// An element of a text with inline markup. The caller defines what each id means, and gives each
/// id to one [Open] and [Close] pair or to one [Atom]. Pairs are properly nested.
public sealed interface Piece {
  /// Translatable text.
  ///
  /// @param text the characters, without markup
  record Text(String text) implements Piece {}

  /// The opening tag of a span, such as a hyperlink. In the translation, the span encloses the
  /// translation of its words.
  ///
  /// @param id the id that it shares with its [Close]
  record Open(int id) implements Piece {}

  /// The closing tag of a span.
  ///
  /// @param id the id that it shares with its [Open]
  record Close(int id) implements Piece {}

  /// A standalone element, such as an image or a line break. No word is reordered across it.
  ///
  /// @param id the caller's id of the element
  record Atom(int id) implements Piece {}
}
