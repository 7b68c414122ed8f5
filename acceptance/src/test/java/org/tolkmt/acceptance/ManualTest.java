package org.tolkmt.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the manual with the archives alone. Of a page's fenced blocks, {@code sh} is run, {@code
 * java} is compiled and run, {@code text} must be in what the block before it wrote, and one with a
 * file's name is saved. Indented blocks need a network or other programs.
 */
class ManualTest {
  private static final Pattern BLOCK =
      Pattern.compile("^```(\\w+) ?(.*)\\n((?s:.*?))^```$", Pattern.MULTILINE);

  private static final Pattern IMPORT = Pattern.compile("^import .*;$", Pattern.MULTILINE);

  @TempDir static Path directory;
  private static Distribution tolk;

  @BeforeAll
  static void unpack() throws Exception {
    tolk = Distribution.unpackIn(directory);
    assertThat(tolk.bash(directory, "tolk demo --quiet")).contains("BLEU = ");
    for (String plugin :
        List.of("mt-documents", "mt-server", "mt-neural", "mt-memory", "mt-transfer", "mt-spark")) {
      tolk.install(plugin);
    }
  }

  @Test
  void theArchiveIsSmallAndWhole() throws Exception {
    assertThat(Files.size(Distribution.ARCHIVE)).isLessThan(42_000_000);
    assertThat(Stream.of("bin/tolk.cmd", "LICENSE", "plugins").map(tolk.home()::resolve))
        .allMatch(Files::exists);
    String completion =
        "set +eu; source \"$TOLK_HOME/completion/tolk.bash\"; COMP_LINE='tolk lm train --sm'; COMP_WORDS=($COMP_LINE); COMP_CWORD=3;"
            + " _complete_tolk; echo \"${COMPREPLY[*]}\"";
    assertThat(tolk.bash(directory, completion)).contains("--smoothing").doesNotContain("--order");
  }

  @Test
  void theCommandReferenceIsCurrent() throws Exception {
    assertThat(Files.readString(Path.of("docs/commands.md")))
        .as("run ./tolk reference > docs/commands.md")
        .isEqualTo(tolk.bash(directory, "tolk reference"));
  }

  @Test
  void theServerFinishesOnSigtermAndLogsNoText() throws Exception {
    String script =
        """
        tolk train --engine transfer --src en --tgt hi --model served --quiet
        tolk serve --model served --port 0 >address 2>log &
        server=$!
        trap 'kill $server 2>/dev/null || true' EXIT
        until [[ -s address ]]; do kill -0 $server; sleep 0.1; done
        url=$(sed 's/Listening on //' address)
        curl -s "${url}translate?q=%zz+Zwolle" -H 'Content-Type: application/json' -d '{"Zwolle' >/dev/null
        { printf 'source=en&target=hi&q='; seq -f 'I+live+in+Zwolle+%g.%%0A' 5000 | tr -d '\\n'; } >body
        curl -sf "${url}translate" -d @body >answer &
        client=$!
        until [[ $(curl -s "${url}metrics") == *'tolk_requests_in_hand 1'* ]]; do kill -0 $client; done
        kill $server
        wait $client
        wait $server || true
        """;
    tolk.bash(directory, script);
    assertThat(directory.resolve("answer")).content(UTF_8).contains("5000");
    assertThat(directory.resolve("log")).isEmptyFile();
  }

  @Test
  void documentsPastTheLimitsAreRefusedInLittleMemoryAndTime() throws Exception {
    String script =
        """
        tolk train --engine transfer --src en --tgt hi --model limited --quiet
        repeat() { seq "$2" | sed "c $1" | tr -d '\\n'; }
        { echo '<xliff version="1.2"><file source-language="en">'; repeat '<group>' 100000; } >deep.xlf
        { echo '<p>'; repeat '<b>a ' 100000; repeat '</b>' 100000; } >deep.html
        { repeat '> ' 100000; echo a; } >deep.md
        truncate -s 101M large.html
        mkdir word && truncate -s 300M word/document.xml && "$JAVA_HOME/bin/jar" cMf bomb.docx word
        for file in deep.xlf deep.html deep.md large.html bomb.docx; do
          timeout 60 tolk translate --model limited --memory 256M --quiet $file --output out.$file && exit 1
          [[ ! -e out.$file ]]
        done
        """;
    assertThat(tolk.bash(directory, script).lines())
        .hasSize(5)
        .allMatch(line -> line.matches("tolk: .*(limit|maximum|nested).*"));
  }

  /** The other pages use the corpus and the model that the tutorial makes. */
  @TestFactory
  Stream<DynamicTest> everyPageWorks() throws IOException {
    Path work = Files.createDirectory(directory.resolve("work"));
    try (Stream<Path> pages = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("docs/tutorial.md"), Path.of("README.md")), pages.sorted())
          .distinct()
          .filter(page -> page.toString().endsWith(".md"))
          .toList()
          .stream()
          .map(page -> DynamicTest.dynamicTest(page.toString(), () -> follow(page, work)));
    }
  }

  private static void follow(Path page, Path work) throws Exception {
    String text = Files.readString(page);
    Pattern.compile("]\\((?!http)([^)#]+)")
        .matcher(text)
        .results()
        .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
    String output = "";
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (!block.group(2).isEmpty()) {
        Files.writeString(work.resolve(block.group(2)), block.group(3));
      } else if (block.group(1).equals("sh")) {
        output = tolk.bash(work, block.group(3));
      } else if (block.group(1).equals("java")) {
        output = runJava(block.group(3), work);
      } else if (block.group(1).equals("text")) {
        assertThat(output).contains(block.group(3).lines().toList());
      }
    }
  }

  /** Runs a block of statements, with its imports hoisted. A class is only compiled. */
  private static String runJava(String block, Path work) throws Exception {
    String imports =
        IMPORT.matcher(block).results().map(MatchResult::group).collect(Collectors.joining());
    String code = IMPORT.matcher(block).replaceAll("");
    Matcher type =
        Pattern.compile("^(?:public )?(?:final )?class (\\w+)", Pattern.MULTILINE).matcher(code);
    boolean whole = type.find();
    Path classes = Files.createTempDirectory(directory, "classes");
    Path source =
        Files.writeString(
            classes.resolve((whole ? type.group(1) : "Example") + ".java"),
            imports
                + (whole
                    ? code
                    : "class Example { public static void main(String[] args) throws Exception {\n"
                        + code
                        + "}}"));
    String classPath;
    try (Stream<Path> jars = Files.list(tolk.home().resolve("lib"))) {
      classPath =
          jars.map(jar -> jar + File.pathSeparator).collect(Collectors.joining())
              + System.getProperty("java.class.path");
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    return whole
        ? ""
        : tolk.bash(
            work,
            "\"$JAVA_HOME/bin/java\" $JAVA_OPTS -Dfile.encoding=UTF-8 -cp \"$TOLK_HOME/lib/*\":'"
                + classes
                + "' Example");
  }
}
