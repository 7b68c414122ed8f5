package org.tolkmt.api.text;

import java.util.List;

/// The result of [Tokenizer#detokenize].
///
/// @param text the joined text
/// @param tokens the input tokens, each with the range of `char`s that it occupies in `text`
public record DetokenizedText(String text, List<Token> tokens) {}
