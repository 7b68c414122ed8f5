package org.tolkmt.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.Spliterator;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;

/// The registry of the components that [ServiceLoader] finds on a class path and in plugins. A
/// plugin that fails to load is skipped with a warning.
public final class Plugins implements Registry {
  private final ClassLoader classPath;
  private final List<PluginLoader> plugins = new ArrayList<>();

  /// The plugins from which a component has been requested by name.
  private final Set<PluginLoader> usedPlugins = new CopyOnWriteArraySet<>();

  /// The providers of each service that has been requested, sorted by name.
  private final Map<Class<?>, List<NamedProvider>> providersByService = new ConcurrentHashMap<>();

  /// The load failure of each plugin, by plugin name.
  private final Map<String, String> failuresByPlugin = new ConcurrentHashMap<>();

  /// Discovers the plugins, but opens each only when one of its services is requested.
  ///
  /// @param paths jars, or directories whose jars and subdirectories are plugins
  public Plugins(ClassLoader classPath, List<Path> paths) {
    this.classPath = classPath;
    Set<String> seen = new HashSet<>();
    paths.stream()
        .flatMap(path -> PluginLoader.discoverPlugins(path, classPath).stream())
        .filter(plugin -> seen.add(plugin.getName()))
        .forEach(plugins::add);
  }

  /// One plugin's own jars, and its libraries.
  public record Jars(List<Path> own, List<Path> libraries) {}

  /// Returns a registry of `classPath` and of `plugins`, which another registry's [#getUsedPlugins]
  /// returned.
  public static Plugins of(ClassLoader classPath, List<Jars> plugins) {
    Plugins registry = new Plugins(classPath, List.of());
    plugins.forEach(jars ->
        registry.plugins.add(
            new PluginLoader(jars.own().get(0), jars.own(), jars.libraries(), classPath)));
    registry.usedPlugins.addAll(registry.plugins);
    return registry;
  }

  /// Returns the plugins that have been used so far, which remote workers must load too.
  public List<Jars> getUsedPlugins() {
    return usedPlugins.stream().map(PluginLoader::getJars).toList();
  }

  /// Returns the class loaders of the plugins that have been used so far.
  public List<ClassLoader> getUsedClassLoaders() {
    return List.copyOf(usedPlugins);
  }

  /// Returns a context with the class path's components, one thread per core, seed 1 and no
  /// progress reporting.
  public static Context defaultContext() {
    return contextWith(List.of());
  }

  /// Like [#defaultContext], with the plugins in the jars or directories of `paths` added.
  public static Context contextWith(List<Path> paths) {
    Registry registry = new Plugins(Plugins.class.getClassLoader(), paths);
    return new Context(Runtime.getRuntime().availableProcessors(), 1, registry, Progress.NONE);
  }

  /// Returns the jar or directory from which `type` was loaded, if its class loader reports it.
  public static Optional<Path> findCodeSource(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .filter(url -> url.getProtocol().equals("file"))
        .map(url -> Path.of(URI.create(url.toString())));
  }

  /// Returns all jars of the plugin that defines `type`, including libraries; for other classes,
  /// [#findCodeSource].
  public static List<Path> findCodeFiles(Class<?> type) {
    return type.getClassLoader() instanceof PluginLoader plugin
        ? plugin.getFiles()
        : findCodeSource(type).stream().toList();
  }

  /// Returns the file name of the jar or directory that contains `component`.
  public static String getJarName(Component component) {
    return findCodeSource(component.getClass())
        .map(Path::getFileName)
        .map(Path::toString)
        .orElse(component.getClass().getName());
  }

  /// Returns whether `component` is part of Tolk and was not loaded from a plugin.
  public static boolean isBuiltIn(Component component) {
    return component.getClass().getName().startsWith("org.tolkmt.")
        && !(component.getClass().getClassLoader() instanceof PluginLoader);
  }

  @Override
  public <T extends Component> T get(Class<T> service, Spec spec) {
    List<NamedProvider> all = getProviders(service);
    List<NamedProvider> named =
        all.stream().filter(provider -> provider.name().equals(spec.name())).toList();
    if (named.isEmpty()) {
      throw new UsageException(
          "there is no "
              + Registry.formatServiceName(service)
              + " named '"
              + spec.name()
              + "'; "
              + formatChoices(all.stream().map(NamedProvider::name).toList())
              + (failuresByPlugin.isEmpty()
                  ? ""
                  : "; or fix " + String.join(" and ", new TreeSet<>(failuresByPlugin.keySet()))));
    }
    if (named.size() > 1) {
      throw new TolkException(
          describeProvider(named.get(0))
              + " and "
              + describeProvider(named.get(1))
              + " are both the "
              + Registry.formatServiceName(service)
              + " '"
              + spec.name()
              + "'; remove or rename one");
    }
    T component = AbstractComponent.create(spec, () -> named.getFirst().create(service));
    if (component.getClass().getClassLoader() instanceof PluginLoader plugin) {
      usedPlugins.add(plugin);
    }
    return component;
  }

  private static String describeProvider(NamedProvider named) {
    Class<?> type = named.provider().type();
    return type.getName() + findCodeSource(type).map(jar -> " in " + jar).orElse("");
  }

  @Override
  public <T extends Component> List<T> getAll(Class<T> service) {
    return getProviders(service).stream().map(provider -> provider.create(service)).toList();
  }

  @Override
  public List<URL> findResources(String name) {
    return Stream.concat(
            classPath.resources(name),
            plugins.stream().flatMap(plugin -> plugin.findOwnResources(name).stream()))
        .toList();
  }

  private record NamedProvider(String name, ServiceLoader.Provider<?> provider) {
    <T> T create(Class<T> service) {
      try {
        return service.cast(provider.get());
      } catch (ServiceConfigurationError e) {
        // An invalid setting is the user's error, and does not make the plugin broken.
        if (e.getCause() instanceof UsageException invalidSetting) {
          throw invalidSetting;
        }
        throw e;
      }
    }
  }

  private List<NamedProvider> getProviders(Class<? extends Component> service) {
    return providersByService.computeIfAbsent(service, _ -> findProviders(service));
  }

  private List<NamedProvider> findProviders(Class<? extends Component> service) {
    List<NamedProvider> components = new ArrayList<>();
    loadProviders(service, classPath, "the class path", components);
    for (PluginLoader plugin : plugins) {
      try {
        if (plugin.providesService(service)) {
          loadProviders(service, plugin, plugin.getName(), components);
        }
      } catch (IOException e) {
        reportFailure(plugin.getName(), e);
      }
    }
    components.sort(Comparator.comparing(NamedProvider::name));
    return List.copyOf(components);
  }

  private <T extends Component> void loadProviders(
      Class<T> service, ClassLoader loader, String name, List<NamedProvider> components) {
    // A plugin may define a service that the module descriptor does not list.
    Plugins.class.getModule().addUses(service);
    Spliterator<ServiceLoader.Provider<T>> providers =
        ServiceLoader.load(service, loader).stream().spliterator();
    // The iterator continues after a bad provider, but may repeat the same failure indefinitely.
    Set<String> failures = new HashSet<>();
    for (boolean hasMore = true; hasMore; ) {
      try {
        hasMore =
            providers.tryAdvance(provider -> {
              // A plugin's loader also finds the providers of its parent's named modules.
              if (!(loader instanceof PluginLoader && provider.type().getModule().isNamed())) {
                components.add(
                    new NamedProvider(validateComponent(provider.get()).name(), provider));
              }
            });
      } catch (ServiceConfigurationError | LinkageError e) {
        if (e.getCause() instanceof OutOfMemoryError outOfMemory) {
          throw outOfMemory;
        }
        hasMore = failures.add(e.toString());
        reportFailure(name, e);
      }
    }
  }

  private static <T extends Component> T validateComponent(T component) {
    try {
      requireNonNull(component.name(), "no name");
      component.spec();
      return component;
    } catch (RuntimeException e) {
      throw new ServiceConfigurationError(
          component.getClass().getName() + " failed to return its name or settings", e);
    }
  }

  private void reportFailure(String plugin, Throwable failure) {
    String reason =
        failure + (failure.getCause() == null ? "" : ", caused by " + failure.getCause());
    if (failuresByPlugin.putIfAbsent(plugin, reason) == null) {
      LoggerFactory.getLogger(Plugins.class)
          .warn("Skipping components that failed to load from {}: {}", plugin, reason);
    }
  }

  private static String formatChoices(Collection<String> names) {
    return names.isEmpty() ? "there are none" : "choose from " + String.join(", ", names);
  }
}
