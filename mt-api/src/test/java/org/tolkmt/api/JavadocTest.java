package org.tolkmt.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavadocTest {
  @Test
  void everyPublicDeclarationIsDocumented() throws IOException {
    try (Stream<Path> paths = Files.walk(Path.of("mt-api/src/main/java"))) {
      List<Path> files = paths.filter(Files::isRegularFile).toList();
      assertThat(files).hasSizeGreaterThan(60);
      assertThat(findUndocumented(files)).isEmpty();
    }
  }

  @Test
  void reportsEachKindOfUndocumentedDeclaration(@TempDir Path directory) throws IOException {
    String source =
        """
        public interface Api {
          int CONSTANT = 1;
          void run();
          /// Documented.
          void stop();
          @Override String toString();
          private void helper() {}
          /// Documented.
          enum Mode { FAST }
          /// Documented.
          /// @param first documented
          record Pair(int first, int second) { public Pair {} }
          /// Documented.
          class Base {
            protected Base() {}
            int internal;
            static class Hidden { public void run() {} }
          }
        }
        """;
    assertThat(findUndocumented(List.of(Files.writeString(directory.resolve("Api.java"), source))))
        .containsExactly(
            "Api",
            "Api.CONSTANT",
            "Api.run",
            "Api.Mode.FAST",
            "Api.Pair.second",
            "Api.Pair.<init>",
            "Api.Base.<init>");
  }

  /// Returns the public and protected declarations in `files` that have no doc comment.
  private static List<String> findUndocumented(List<Path> files) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> names = new ArrayList<>();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      var sources = manager.getJavaFileObjectsFromPaths(files);
      JavacTask task = (JavacTask) compiler.getTask(null, manager, null, null, null, sources);
      for (CompilationUnitTree unit : task.parse()) {
        new Checker(Trees.instance(task), names)
            .checkAll(new TreePath(unit), unit.getTypeDecls(), "");
      }
    }
    return names;
  }

  private record Checker(Trees trees, List<String> undocumented) {
    void checkAll(TreePath parent, List<? extends Tree> members, String prefix) {
      for (Tree member : members) {
        TreePath path = new TreePath(parent, member);
        switch (member) {
          case ClassTree type when isPublic(parent, type.getModifiers()) -> {
            checkComment(path, prefix + type.getSimpleName());
            checkAll(path, type.getMembers(), prefix + type.getSimpleName() + ".");
          }
          case MethodTree method
              when isPublic(parent, method.getModifiers()) && !isOverride(method) ->
              checkComment(path, prefix + method.getName());
          case VariableTree field when isPublic(parent, field.getModifiers()) ->
              checkComment(path, prefix + field.getName());
          case VariableTree field
              when isRecordComponent(parent, field) && !hasParamTag(parent, field.getName()) ->
              undocumented.add(prefix + field.getName());
          default -> {}
        }
      }
    }

    private void checkComment(TreePath path, String name) {
      if (!getComment(path).contains(".")) {
        undocumented.add(name);
      }
    }

    private boolean hasParamTag(TreePath path, Name name) {
      return Pattern.compile("@param " + name + " \\S").matcher(getComment(path)).find();
    }

    private String getComment(TreePath path) {
      return Objects.toString(trees.getDocComment(path), "");
    }

    private static boolean isPublic(TreePath parent, ModifiersTree modifiers) {
      var flags = modifiers.getFlags();
      return parent.getLeaf().getKind() == Tree.Kind.INTERFACE
          ? !flags.contains(Modifier.PRIVATE)
          : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
    }

    private static boolean isOverride(MethodTree method) {
      return method.getModifiers().getAnnotations().stream()
          .anyMatch(annotation -> annotation.getAnnotationType().toString().equals("Override"));
    }

    private static boolean isRecordComponent(TreePath parent, VariableTree field) {
      return parent.getLeaf().getKind() == Tree.Kind.RECORD
          && !field.getModifiers().getFlags().contains(Modifier.STATIC);
    }
  }
}
