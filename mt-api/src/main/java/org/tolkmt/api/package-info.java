/// The naming, configuration and lookup of components.
///
/// To add a component, extend [org.tolkmt.api.AbstractComponent], implement a service interface
/// from a subpackage, and register the class for [java.util.ServiceLoader], for example with
/// `@AutoService`.
@NullMarked
package org.tolkmt.api;

import org.jspecify.annotations.NullMarked;
