package org.tolkmt.core.store;

import java.nio.file.Path;
import java.util.List;

/// An open file of a [FileFormat]. Its sections are readable until the file's arena closes.
public final class SectionFile {
  private final Path path;
  private final List<Section> sections;

  SectionFile(Path path, List<Section> sections) {
    this.path = path;
    this.sections = sections;
  }

  /// Returns the section at `index`, counted from 0 in the order of writing.
  public Section getSection(int index) {
    if (index >= sections.size()) {
      throw FileFormat.createCorruptionError(path);
    }
    return sections.get(index);
  }
}
