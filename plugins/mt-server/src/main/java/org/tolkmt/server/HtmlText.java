package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.tolkmt.api.text.Piece;

/// An HTML document or fragment, parsed into paragraphs with inline markup. Translated text is
/// inserted only as text nodes, never parsed as HTML.
final class HtmlText {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_PARAGRAPH_TAGS = 2000;
  private static final int MAX_REQUEST_TAGS = 20_000;
  private static final int MAX_EXPANSION_FACTOR = 4;
  private static final Pattern FULL_DOCUMENT =
      Pattern.compile(
          "(?is)(?:[\\s\\uFEFF]|<!--.*?-->|<\\?.*?>){0,100}+<(!doctype|html|head|body)[\\s>]");
  private static final Pattern TABLE_FRAGMENT =
      Pattern.compile("(?i)\\s*<(caption|tbody|td|tfoot|th|thead|tr)[\\s>]");
  private static final Set<String> UNTRANSLATED_TAGS =
      Set.of(
          "script", "style", "code", "kbd", "samp", "pre", "textarea", "svg", "math", "template");
  private static final Set<String> INLINE_TAGS =
      Set.of(
          "a", "abbr", "b", "bdi", "bdo", "big", "br", "cite", "code", "data", "del", "dfn", "em",
          "font", "i", "img", "input", "ins", "kbd", "mark", "math", "q", "s", "samp", "small",
          "span", "strike", "strong", "sub", "sup", "svg", "time", "tt", "u", "var", "wbr");

  private final Element root;
  private final List<Paragraph> paragraphs = new ArrayList<>();

  /// A sequence of inline sibling nodes. A piece's id is an index into `tags`.
  private record Paragraph(List<Node> nodes, List<Piece> pieces, List<Node> tags) {}

  HtmlText(String html) {
    Parser parser = Parser.htmlParser();
    parser
        .tagSet()
        .onNewTag(tag -> {
          if (!tag.isKnownTag()) {
            tag.set(Tag.SelfClose);
          }
        });
    boolean isFullDocument = FULL_DOCUMENT.matcher(html).lookingAt();
    Document page = isFullDocument ? Jsoup.parse(html, parser) : Document.createShell("");
    page.outputSettings().prettyPrint(false);
    // A table fragment parses correctly only in the context of a template element.
    Element contextElement =
        page.createElement(TABLE_FRAGMENT.matcher(html).lookingAt() ? "template" : "div");
    root =
        isFullDocument
            ? page
            : page.body().appendChildren(parser.parseFragmentInput(html, contextElement, ""));
    // The parser reopens an unclosed element, with its attributes, in every later block.
    if (root.stream().mapToLong(HtmlText::estimateTagLength).sum()
        > MAX_EXPANSION_FACTOR * (html.length() + 100L)) {
      throw new RequestException(
          HttpStatus.CONTENT_TOO_LARGE, "the HTML has too many unclosed tags");
    }
    collectParagraphs(root, 0);
  }

  private static long estimateTagLength(Element element) {
    return element.tagName().length()
        + 2
        + element.attributes().asList().stream()
            .mapToLong(attribute -> attribute.getKey().length() + attribute.getValue().length())
            .sum();
  }

  /// Rejects `pages` before parsing if they have more than [#MAX_REQUEST_TAGS] tags in total.
  static void checkTagCount(List<String> pages) {
    if (pages.stream().flatMapToInt(String::chars).filter(c -> c == '<').count()
        > MAX_REQUEST_TAGS) {
      throw new RequestException(
          HttpStatus.CONTENT_TOO_LARGE,
          "the HTML exceeds the limit of " + MAX_REQUEST_TAGS + " tags");
    }
  }

  List<List<Piece>> getParagraphs() {
    return paragraphs.stream().map(Paragraph::pieces).toList();
  }

  /** The text of a paragraph, with a space for each tag. */
  static String toPlainText(List<Piece> paragraph) {
    return paragraph.stream()
        .map(piece -> piece instanceof Piece.Text words ? words.text() : " ")
        .collect(Collectors.joining());
  }

  private void collectParagraphs(Element block, int depth) {
    List<Node> inlineNodes = new ArrayList<>();
    for (Node child : block.childNodes()) {
      if (isInline(child, depth + 1)) {
        inlineNodes.add(child);
      } else {
        addParagraph(inlineNodes);
        inlineNodes = new ArrayList<>();
        if (child instanceof Element inner && !isUntranslated(inner)) {
          collectParagraphs(inner, depth + 1);
        }
      }
    }
    addParagraph(inlineNodes);
  }

  private static boolean isInline(Node node, int depth) {
    if (depth > MAX_DEPTH) {
      throw new RequestException(
          HttpStatus.CONTENT_TOO_LARGE,
          "the HTML nesting depth exceeds the limit of " + MAX_DEPTH + " elements");
    }
    return !(node instanceof Element element)
        || ((INLINE_TAGS.contains(element.normalName()) || !element.tag().isKnownTag())
            && (isUntranslated(element)
                || element.childNodes().stream().allMatch(child -> isInline(child, depth + 1))));
  }

  private static boolean isUntranslated(Element element) {
    return UNTRANSLATED_TAGS.contains(element.normalName())
        || element.attr("translate").equalsIgnoreCase("no")
        || element.hasClass("notranslate");
  }

  private void addParagraph(List<Node> inlineNodes) {
    Paragraph paragraph = new Paragraph(inlineNodes, new ArrayList<>(), new ArrayList<>());
    inlineNodes.forEach(node -> flatten(node, paragraph));
    if (paragraph.tags.size() > MAX_PARAGRAPH_TAGS) {
      throw new RequestException(
          HttpStatus.CONTENT_TOO_LARGE,
          "a paragraph exceeds the limit of " + MAX_PARAGRAPH_TAGS + " tags");
    }
    if (!toPlainText(paragraph.pieces).isBlank()) {
      paragraphs.add(paragraph);
    }
  }

  private static void flatten(Node node, Paragraph paragraph) {
    if (node instanceof TextNode words) {
      paragraph.pieces.add(new Piece.Text(words.text()));
      return;
    }
    int id = paragraph.tags.size();
    paragraph.tags.add(node);
    if (node instanceof Element element
        && !isUntranslated(element)
        && element.childNodeSize() > 0) {
      paragraph.pieces.add(new Piece.Open(id));
      element.childNodes().forEach(child -> flatten(child, paragraph));
      paragraph.pieces.add(new Piece.Close(id));
    } else {
      paragraph.pieces.add(new Piece.Atom(id));
    }
  }

  /// Replaces each paragraph with the next of `translations`, and returns the HTML. Modifies the
  /// DOM, so it may be called only once.
  String applyTranslations(Iterator<List<Piece>> translations) {
    for (Paragraph paragraph : paragraphs) {
      String text =
          paragraph.pieces.stream()
              .map(piece ->
                  piece instanceof Piece.Text words
                      ? words.text()
                      : piece instanceof Piece.Atom ? "." : "")
              .collect(Collectors.joining());
      Element wrapper = buildElement(translations.next(), paragraph.tags);
      wrapper.prependText(text.startsWith(" ") ? " " : "");
      wrapper.appendText(text.endsWith(" ") ? " " : "");
      paragraph.nodes.get(0).before(wrapper);
      wrapper.unwrap();
      paragraph.nodes.forEach(Node::remove);
    }
    return root.html();
  }

  private static Element buildElement(List<Piece> pieces, List<Node> tags) {
    Deque<Element> open = new ArrayDeque<>(List.of(new Element("span")));
    for (Piece piece : pieces) {
      switch (piece) {
        case Piece.Text words -> open.element().appendText(words.text());
        case Piece.Atom atom -> open.element().appendChild(tags.get(atom.id()).clone());
        case Piece.Open start -> {
          Element element = (Element) tags.get(start.id()).shallowClone();
          open.element().appendChild(element);
          open.push(element);
        }
        case Piece.Close _ -> open.pop();
      }
    }
    return open.element();
  }
}
