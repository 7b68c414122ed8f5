package org.tolkmt.memory;

import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.Vocabulary;

/// The example base, and the vocabularies of its word ids.
public record MemoryModel(Examples examples, Vocabulary source, Vocabulary target)
    implements TranslationModel {}
