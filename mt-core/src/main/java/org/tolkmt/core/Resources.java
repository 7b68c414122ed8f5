package org.tolkmt.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.tolkmt.api.TolkException;

/// Reads class loader resources, in jars or in directories, without leaving a jar open.
public final class Resources {
  private Resources() {}

  /// Returns the UTF-8 text of `file`.
  public static String readString(URL file) {
    try (InputStream in = connect(file).getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new TolkException(file + ": " + e.getMessage(), e);
    }
  }

  /// Returns the names of the entries in `directory`, whose URL ends with a slash.
  public static List<String> listFileNames(URL directory) {
    try {
      if (connect(directory) instanceof JarURLConnection connection) {
        String prefix = connection.getEntryName();
        try (JarFile jar = connection.getJarFile()) {
          return jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.startsWith(prefix))
              .map(name -> name.substring(prefix.length()))
              .toList();
        }
      }
      try (Stream<Path> files = Files.list(Path.of(URI.create(directory.toString())))) {
        return files.map(file -> String.valueOf(file.getFileName())).toList();
      }
    } catch (IOException e) {
      throw new TolkException(directory + ": " + e.getMessage(), e);
    }
  }

  private static URLConnection connect(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false);
    return connection;
  }
}
