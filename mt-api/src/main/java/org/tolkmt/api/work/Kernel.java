package org.tolkmt.api.work;

import java.io.Serializable;

/// A function that may run on another machine, on several threads at once, and more than once. It
/// must therefore have no side effects.
///
/// On a [Cluster], its argument and its result must be serializable. So must the values that it
/// captures, except components, contexts, corpora, vocabularies and paths, which the cluster
/// provides.
///
/// @param <T> the argument type
/// @param <R> the result type
@FunctionalInterface
public interface Kernel<T, R> extends Serializable {
  /// Returns the result for `part`.
  R apply(T part);
}
