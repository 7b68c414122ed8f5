package org.tolkmt.api.decode;

/// A phrase pair applied to a span of the source sentence.
///
/// @param index the index among the sentence's options, for scorers that cache values in arrays
/// @param start the first source position of the span
/// @param end the end of the span, exclusive
/// @param pair the phrase pair
public record TranslationOption(int index, int start, int end, PhrasePair pair) {}
