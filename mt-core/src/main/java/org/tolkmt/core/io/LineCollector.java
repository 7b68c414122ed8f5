package org.tolkmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.core.store.SpillFile;

/// Collects the lines of a corpus on the heap or, if the context has a cluster, in a spill file.
public final class LineCollector {
  private static final int PAGE_LINES = 256;
  private static final int MAX_CACHED_PAGES = 256;

  private final @Nullable SpillFile spill;
  private final List<SpillFile.Extent> pages = new ArrayList<>();
  private final List<String> currentPage = new ArrayList<>();

  public LineCollector(Context context) {
    spill = SpillFile.createIfDistributed(context).orElse(null);
  }

  /// Returns the remaining lines of `reader`.
  public static List<String> read(LineReader reader, Context context) {
    LineCollector lines = new LineCollector(context);
    reader.forEachRemaining(lines::add);
    return lines.finish();
  }

  /// Appends `line`, which must not contain a line feed.
  public void add(String line) {
    currentPage.add(line);
    if (spill != null && currentPage.size() == PAGE_LINES) {
      byte[] page = String.join("\n", currentPage).getBytes(UTF_8);
      pages.add(spill.append(page, page.length));
      currentPage.clear();
    }
  }

  /// Returns the lines, with a page cache that suits sequential access by each thread. The spill
  /// file closes when the list is unreachable.
  public List<String> finish() {
    if (spill == null) {
      return currentPage;
    }
    SpillFile file = spill;
    Map<Integer, List<String>> pageCache = new ConcurrentHashMap<>();
    IntFunction<List<String>> page =
        pageIndex -> {
          if (pageCache.size() > MAX_CACHED_PAGES) {
            pageCache.clear();
          }
          return pageIndex == pages.size()
              ? currentPage
              : pageCache.computeIfAbsent(
                  pageIndex,
                  key ->
                      List.of(
                          new String(file.readBytes(pages.get(pageIndex)), UTF_8).split("\n", -1)));
        };
    return new Lines(
        Math.toIntExact((long) pages.size() * PAGE_LINES + currentPage.size()),
        index -> page.apply(index / PAGE_LINES).get(index % PAGE_LINES));
  }
}
