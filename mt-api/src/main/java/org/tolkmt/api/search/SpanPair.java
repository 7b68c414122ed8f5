package org.tolkmt.api.search;

/// A source span and the target span that translates it, as token indices.
///
/// @param sourceStart the first source token
/// @param sourceEnd the end of the source span, exclusive
/// @param targetStart the first target token
/// @param targetEnd the end of the target span, exclusive
public record SpanPair(int sourceStart, int sourceEnd, int targetStart, int targetEnd) {}
