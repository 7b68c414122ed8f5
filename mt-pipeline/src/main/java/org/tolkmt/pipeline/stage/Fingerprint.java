package org.tolkmt.pipeline.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.Sha256;

/// The stage cache key: a hash of the data, options and code that determine a [Stage]'s output.
public final class Fingerprint {
  public static final int HEX_DIGITS = 16;

  private static final long FIXED_SEED = 1;
  private static final Map<String, String> CODE_HASHES = new ConcurrentHashMap<>();

  private final MessageDigest digest;
  private final Registry registry;

  /// Initializes the hash with the code of the API, core and pipeline modules.
  public Fingerprint(Registry registry) {
    this.registry = registry;
    digest = Sha256.newDigest();
    addCode(Component.class).addCode(Plugins.class).addCode(Fingerprint.class);
  }

  public Fingerprint add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    digest.update(bytes);
    return this;
  }

  /// Adds `component` and its seed, and returns the context to train it in. A component that uses
  /// no seed gets a fixed one, so that runs with different seeds share its stage.
  public Context addTrained(Component component, Context context) {
    Context seeded = usesSeed(component) ? context : context.withSeed(FIXED_SEED);
    add(component).add(Long.toString(seeded.seed()));
    return seeded;
  }

  private boolean usesSeed(Component component) {
    return component.usesSeed() || registry.getNested(component).stream().anyMatch(this::usesSeed);
  }

  public Fingerprint add(List<String> lines) {
    add(Integer.toString(lines.size()));
    lines.forEach(this::add);
    return this;
  }

  public Fingerprint add(Path file) {
    return add(hashFiles(file));
  }

  public Fingerprint add(Stage input) {
    return add(input.getName());
  }

  /// Adds the spec, code and input files of `component` and of its nested components.
  public Fingerprint add(Component component) {
    add(component.spec().toString()).addCode(component.getClass());
    component.settings().forEach(setting -> setting.toPath().ifPresent(this::add));
    registry.getNested(component).forEach(this::add);
    return this;
  }

  public String finish() {
    return HexFormat.of().formatHex(digest.digest(), 0, HEX_DIGITS / 2);
  }

  /// Adds the jars or class directory of `type`, or only its name if their location is unknown.
  private Fingerprint addCode(Class<?> type) {
    List<Path> jars = Plugins.findCodeFiles(type);
    return jars.isEmpty()
        ? add(type.getName())
        : add(
            jars.stream()
                .map(jar ->
                    CODE_HASHES.computeIfAbsent(
                        jar + " " + jar.toFile().lastModified(), key -> hashFiles(jar)))
                .toList());
  }

  private static String hashFiles(Path root) {
    MessageDigest digest = Sha256.newDigest();
    try (Stream<Path> files = Files.walk(root.toRealPath())) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(root, e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
