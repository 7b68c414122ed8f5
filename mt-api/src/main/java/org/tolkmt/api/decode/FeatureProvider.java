package org.tolkmt.api.decode;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import org.tolkmt.api.Registry;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;

/// Trains and loads one type of [Feature].
public interface FeatureProvider extends Trainable<Feature> {
  /// The data that training reads. A component is retrained only when that data changes.
  enum Needs {
    /// No data; [Trainable#train] is not called.
    NOTHING,
    /// The target side of the parallel corpus.
    TARGET_TEXT,
    /// The additional monolingual corpus in the target language.
    MONOLINGUAL_TEXT,
    /// The cleaned sentence pairs with their word alignment.
    ALIGNED_CORPUS,
    /// The aligned pairs whose source side is most similar to the development set's.
    SIMILAR_PAIRS,
    /// The cleaned sentence pairs without word alignment, and the development set.
    PAIRS,
    /// No corpus: only the component's own files, or those that its settings name.
    FILES
  }

  /// The training data after tokenization and text steps. Each call reads the data again.
  /// Requesting data that [Trainable#needs] does not declare throws [IllegalStateException].
  interface TrainingData {
    /// Returns the cleaned sentence pairs, with the word ids that the decoder will use. For
    /// [Needs#ALIGNED_CORPUS], [Needs#SIMILAR_PAIRS] and [Needs#PAIRS].
    AlignedCorpus alignedCorpus();

    /// Returns the non-blank target-language sentences, with a separate vocabulary. For
    /// [Needs#TARGET_TEXT] and [Needs#MONOLINGUAL_TEXT].
    Corpus targetText();

    /// Returns the development set, possibly empty, with separate vocabularies and no word
    /// alignment. For [Needs#PAIRS].
    AlignedCorpus getDevelopmentSet();

    /// Returns a directory for checkpoints, from which interrupted training can resume. It is
    /// deleted when training completes.
    ///
    /// @throws IOException if the directory cannot be created
    Path getCheckpointDirectory() throws IOException;
  }

  /// The files of a trained component in a model, and the resources for loading them.
  ///
  /// @param folder the directory that [Trainable#train] wrote to
  /// @param source the vocabulary of source phrases
  /// @param target the vocabulary of target phrases
  /// @param registry the source of other components
  /// @param arena the arena to map files in; it closes with the system, which also closes a
  ///   provider or feature that is [AutoCloseable]
  record Stored(
      Path folder, Vocabulary source, Vocabulary target, Registry registry, Arena arena) {}
}
