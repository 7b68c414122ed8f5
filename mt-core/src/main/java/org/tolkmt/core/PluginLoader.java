package org.tolkmt.core;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;

/// The class loader of one plugin: a jar, or a directory of jars with libraries in `lib`. It is
/// child-first, so its library versions may differ from Tolk's. It finds only its own services.
final class PluginLoader extends URLClassLoader {
  private static final String SERVICES = "META-INF/services/";

  /// Instances from these packages cross the plugin boundary, so their classes always come from the
  /// parent loader.
  private static final List<String> SHARED_PACKAGES =
      List.of(
          "java.",
          "org.tolkmt.api.",
          "org.tolkmt.core.",
          "org.tolkmt.pipeline.",
          "org.slf4j.",
          "it.unimi.dsi.fastutil.");

  static {
    registerAsParallelCapable();
  }

  private final List<Path> jars;
  private final List<Path> libraries;

  PluginLoader(Path plugin, List<Path> jars, List<Path> libraries, ClassLoader parent) {
    super(
        plugin.toString(),
        Stream.concat(jars.stream(), libraries.stream())
            .map(PluginLoader::toUrl)
            .toArray(URL[]::new),
        parent);
    this.jars = jars;
    this.libraries = libraries;
  }

  Plugins.Jars getJars() {
    return new Plugins.Jars(jars, libraries);
  }

  List<Path> getFiles() {
    return Stream.concat(jars.stream(), libraries.stream()).toList();
  }

  /// Returns the plugins at `path`: a jar, a class directory, one plugin's directory with its
  /// `lib`, or a directory in which each jar and subdirectory is a plugin.
  static List<PluginLoader> discoverPlugins(Path path, ClassLoader parent) {
    try {
      Path realPath = path.toRealPath();
      if (!Files.isDirectory(realPath) || Files.isDirectory(realPath.resolve(SERVICES))) {
        return List.of(new PluginLoader(realPath, List.of(realPath), List.of(), parent));
      }
      List<PluginLoader> plugins = new ArrayList<>();
      Path lib = realPath.resolve("lib");
      // Jars next to a lib directory form one plugin with those libraries.
      boolean isSinglePlugin = !listJars(realPath).isEmpty() && !listJars(lib).isEmpty();
      if (isSinglePlugin) {
        plugins.add(new PluginLoader(realPath, listJars(realPath), listJars(lib), parent));
      }
      for (Path entry : listEntries(realPath)) {
        List<Path> jars = isJar(entry) ? List.of(entry) : listJars(entry);
        if (!jars.isEmpty() && !(isSinglePlugin && (isJar(entry) || entry.equals(lib)))) {
          plugins.add(new PluginLoader(entry, jars, listJars(entry.resolve("lib")), parent));
        }
      }
      return List.copyOf(plugins);
    } catch (IOException e) {
      throw TolkException.fromIoException(path, e);
    }
  }

  private static List<Path> listJars(Path directory) throws IOException {
    return listEntries(directory).stream().filter(PluginLoader::isJar).toList();
  }

  private static List<Path> listEntries(Path directory) throws IOException {
    if (!Files.isDirectory(directory) || !Files.isReadable(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }

  /// Excludes hidden files, because macOS creates one next to each jar on some file systems.
  private static boolean isJar(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".");
  }

  private static URL toUrl(Path file) {
    try {
      return file.toUri().toURL();
    } catch (MalformedURLException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Checks only the plugin's own jars, since it may have many libraries.
  ///
  /// @throws IOException if a jar is corrupt
  boolean providesService(Class<?> service) throws IOException {
    for (Path jar : jars) {
      if (Files.isDirectory(jar)) {
        return Files.exists(jar.resolve(SERVICES + service.getName()));
      }
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        if (zip.getEntry(SERVICES + service.getName()) != null) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      return findLoadedClass(name) == null && isPluginClass(name)
          ? findClass(name)
          : super.loadClass(name, resolve);
    }
  }

  private boolean isPluginClass(String name) {
    String file = name.replace('.', '/') + ".class";
    return SHARED_PACKAGES.stream().noneMatch(name::startsWith)
        && findResource(file) != null
        && getPlatformClassLoader().getResource(file) == null;
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (name.startsWith(SERVICES + "org.tolkmt.")) {
      return Collections.enumeration(findOwnResources(name));
    }
    // A plugin logs through Tolk's logger.
    return name.startsWith(SERVICES) && !name.startsWith(SERVICES + "org.slf4j.")
        ? findResources(name)
        : super.getResources(name);
  }

  /// Searches only the plugin's own jars, which leaves its libraries unopened.
  List<URL> findOwnResources(String name) {
    try (URLClassLoader own =
        new URLClassLoader(jars.stream().map(PluginLoader::toUrl).toArray(URL[]::new), null)) {
      return Collections.list(own.findResources(name));
    } catch (IOException e) {
      throw TolkException.fromIoException(jars.getFirst(), e);
    }
  }
}
