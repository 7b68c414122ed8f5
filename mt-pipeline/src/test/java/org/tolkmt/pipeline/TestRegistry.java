package org.tolkmt.pipeline;

import java.util.List;
import java.util.function.Supplier;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.core.Plugins;

/// A registry that adds the component from `factory` to those of `delegate`.
public record TestRegistry(Registry delegate, Supplier<? extends Component> factory)
    implements Registry {
  public static Context createContext(Supplier<? extends Component> factory) {
    return new Context(
        1, 1, new TestRegistry(Plugins.defaultContext().registry(), factory), Progress.NONE);
  }

  @Override
  public <T extends Component> T get(Class<T> service, Spec spec) {
    Component component = factory.get();
    if (!service.isInstance(component) || !component.name().equals(spec.name())) {
      return delegate.get(service, spec);
    }
    return service.cast(AbstractComponent.create(spec, factory));
  }

  @Override
  public <T extends Component> List<T> getAll(Class<T> service) {
    return delegate.getAll(service);
  }
}
