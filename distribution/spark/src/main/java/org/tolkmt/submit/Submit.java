package org.tolkmt.submit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.util.ChildFirstURLClassLoader;

/**
 * Runs a {@code tolk} command on the master that {@code spark-submit} was given. Tolk's libraries
 * come before Spark's, for another version of ICU could cut text into other tokens.
 */
public final class Submit {
  private Submit() {}

  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    List<String> arguments = new ArrayList<>(List.of(args));
    arguments.add("--spark=" + System.getProperty("spark.master"));
    ClassLoader tolk = new ChildFirstURLClassLoader(unpackJars(), Submit.class.getClassLoader());
    tolk.loadClass("org.tolkmt.cli.Tolk")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments.toArray(String[]::new));
  }

  private static URL[] unpackJars() throws IOException, URISyntaxException {
    Path own = Path.of(Submit.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path directory = Files.createTempDirectory("tolk-");
    directory.toFile().deleteOnExit();
    List<URL> jars = new ArrayList<>();
    try (ZipFile zip = new ZipFile(own.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".jar")) {
          Path jar = directory.resolve(Path.of(entry.getName()).getFileName());
          jar.toFile().deleteOnExit();
          try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, jar);
          }
          jars.add(jar.toUri().toURL());
        }
      }
    }
    return jars.toArray(URL[]::new);
  }
}
