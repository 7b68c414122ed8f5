package org.tolkmt.spark;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.commons.lang3.ClassUtils;
import org.tolkmt.core.Plugins;

/// Streams a sequence of Java-serialised objects, without holding all of them in memory. Used only
/// in the private work directory, never in a model.
final class ObjectFile {
  /// The byte count between stream resets. Writer and reader retain every object since the last
  /// reset, and each reset repeats the class descriptors.
  private static final int RESET_BYTES = 1 << 18;

  private static final int BUFFER_BYTES = 1 << 16;

  private ObjectFile() {}

  /// Writes `objects`, each mapped by `replacer`, and closes `stream`.
  static void write(Iterator<?> objects, OutputStream stream, UnaryOperator<Object> replacer)
      throws IOException {
    try (CountingOutputStream counted =
            new CountingOutputStream(new BufferedOutputStream(stream, BUFFER_BYTES));
        ObjectOutputStream out = new Output(counted, replacer)) {
      while (objects.hasNext()) {
        out.writeObject(objects.next());
        if (counted.getByteCount() >= RESET_BYTES) {
          out.reset();
          counted.resetByteCount();
        }
      }
      out.writeObject(null);
    }
  }

  /// Returns an iterator that closes `stream` after the last object.
  static <T> Iterator<T> read(InputStream stream, TaskEnvironment environment) throws IOException {
    Input in = new Input(new BufferedInputStream(stream, BUFFER_BYTES), environment);
    return Stream.generate(in::<T>next)
        .takeWhile(Optional::isPresent)
        .map(Optional::get)
        .iterator();
  }

  private static final class Output extends ObjectOutputStream {
    private final UnaryOperator<Object> replacer;

    Output(OutputStream out, UnaryOperator<Object> replacer) throws IOException {
      super(out);
      this.replacer = replacer;
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) {
      return replacer.apply(object);
    }
  }

  private static final class Input extends ObjectInputStream {
    private final TaskEnvironment environment;
    private final List<ClassLoader> loaders;

    Input(InputStream in, TaskEnvironment environment) throws IOException {
      super(in);
      this.environment = environment;
      loaders =
          environment.getRegistry() instanceof Plugins plugins
              ? plugins.getUsedClassLoaders()
              : List.of();
      enableResolveObject(true);
    }

    @SuppressWarnings("unchecked")
    <T> Optional<T> next() {
      try {
        T object = (T) readObject();
        if (object == null) {
          close();
        }
        return Optional.ofNullable(object);
      } catch (IOException | ClassNotFoundException e) {
        throw SparkInvoker.toTolkException(e);
      }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
      try {
        return ClassUtils.getClass(ObjectFile.class.getClassLoader(), type.getName(), false);
      } catch (ClassNotFoundException e) {
        for (ClassLoader loader : loaders) {
          try {
            return Class.forName(type.getName(), false, loader);
          } catch (ClassNotFoundException other) {
            e.addSuppressed(other);
          }
        }
        throw e;
      }
    }

    /// Resolves only references in an [Envelope]. Nested references are resolved by their owner.
    @Override
    protected Object resolveObject(Object object) {
      return object instanceof Envelope envelope
          ? envelope.reference().resolve(environment)
          : object;
    }
  }

  /// Marks a reference that deserialisation replaces with its resolved object.
  record Envelope(RemoteReference reference) implements Serializable {}
}
