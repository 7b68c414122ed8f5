package org.tolkmt.documents;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.api.text.DocumentFormat;
import org.tolkmt.api.text.Piece;

/** The plugin's components. */
public final class Formats {
  private Formats() {}

  /** Translation memories. */
  @AutoService(CorpusFormat.class)
  public static final class Tmx extends Format implements CorpusFormat {
    public Tmx() {
      super("tmx", "a translation memory, in any number of languages", ".tmx");
    }

    @Override
    public void read(Request request, BiConsumer<String, String> pairs) throws IOException {
      invoke(request, () -> TmxFile.read(request, pairs));
    }
  }

  /** XLIFF 1.2 and 2. */
  @AutoService({CorpusFormat.class, DocumentFormat.class})
  public static final class Xliff extends Format implements CorpusFormat, DocumentFormat {
    public Xliff() {
      super("xliff", "XLIFF 1.2 or 2", ".xlf", ".xliff", ".sdlxliff", ".mqxliff");
    }

    @Override
    public void read(Request request, BiConsumer<String, String> pairs) throws IOException {
      invoke(request, () -> XliffFile.openCorpus(request).read(pairs));
    }

    @Override
    public void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
        throws IOException {
      invokeWithSizeLimit(
          request, () -> XliffFile.openDocument(request).translate(output, translator));
    }
  }

  /// Gettext PO catalogues.
  @AutoService({CorpusFormat.class, DocumentFormat.class})
  public static final class Po extends Format implements CorpusFormat, DocumentFormat {
    public Po() {
      super("po", "a gettext catalogue", ".po", ".pot");
    }

    @Override
    public void read(Request request, BiConsumer<String, String> pairs) throws IOException {
      invoke(request, () -> PoFile.read(request, pairs));
    }

    @Override
    public void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
        throws IOException {
      invokeWithSizeLimit(request, () -> PoFile.translate(request, output, translator));
    }
  }

  /** WMT's test sets until 2020. */
  @AutoService(CorpusFormat.class)
  public static final class WmtSgml extends Format implements CorpusFormat {
    public WmtSgml() {
      super(
          "wmt-sgml",
          "NAME-src.LANG.sgm or NAME-ref.LANG.sgm; both must be in one directory",
          ".sgm",
          ".sgml");
    }

    @Override
    public void read(Request request, BiConsumer<String, String> pairs) throws IOException {
      invoke(request, () -> WmtFiles.readSgml(request, pairs));
    }
  }

  /** WMT's test sets from 2021. */
  @AutoService(CorpusFormat.class)
  public static final class WmtXml extends Format implements CorpusFormat {
    public WmtXml() {
      super("wmt-xml", "the sources of a WMT data set, with the first reference of each", ".xml");
    }

    @Override
    public void read(Request request, BiConsumer<String, String> pairs) throws IOException {
      invoke(request, () -> WmtFiles.readXml(request, pairs));
    }
  }

  /// Microsoft Word documents.
  @AutoService(DocumentFormat.class)
  public static final class Docx extends Format implements DocumentFormat {
    public Docx() {
      super("docx", "a Word document", ".docx");
    }

    @Override
    public void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
        throws IOException {
      invokeWithSizeLimit(
          request, () -> MonolingualDocument.translateDocx(request, output, translator));
    }
  }

  /** Web pages. */
  @AutoService(DocumentFormat.class)
  public static final class Html extends Format implements DocumentFormat {
    public Html() {
      super("html", "a web page", ".html", ".htm", ".xhtml");
    }

    @Override
    public void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
        throws IOException {
      invokeWithSizeLimit(
          request, () -> MonolingualDocument.translateHtml(request, output, translator));
    }
  }

  /** CommonMark, with tables. */
  @AutoService(DocumentFormat.class)
  public static final class Markdown extends Format implements DocumentFormat {
    public Markdown() {
      super("markdown", "Markdown; code is not translated", ".md", ".markdown");
    }

    @Override
    public void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
        throws IOException {
      invokeWithSizeLimit(
          request, () -> MonolingualDocument.translateMarkdown(request, output, translator));
    }
  }
}
