package dev.isobar.broker.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Registers meters that read the newest value of some source, and removes them together. */
final class Readers<T> {
  private final MeterRegistry registry;
  private final List<Meter> meters;
  private final Tags tags;
  private final Supplier<T> source;

  Readers(MeterRegistry registry, Supplier<T> source) {
    this(registry, new ArrayList<>(), Tags.empty(), source);
  }

  private Readers(MeterRegistry registry, List<Meter> meters, Tags tags, Supplier<T> source) {
    this.registry = registry;
    this.meters = meters;
    this.tags = tags;
    this.source = source;
  }

  <P> Readers<P> of(Function<T, P> part) {
    return new Readers<>(registry, meters, tags, () -> part.apply(source.get()));
  }

  Readers<T> with(String label, String value) {
    return new Readers<>(registry, meters, tags.and(label, value), source);
  }

  /** A figure that is null is served as NaN. */
  void gauge(String name, String description, Function<T, @Nullable Number> read) {
    meters.add(
        Gauge.builder(name, () -> read.apply(source.get()))
            .description(description)
            .tags(tags)
            .register(registry));
  }

  /** Only for a figure that never falls: one negative counter fails the whole scrape. */
  void counter(String name, String description, ToDoubleFunction<T> read) {
    // Micrometer holds its first argument weakly, and the function strongly.
    meters.add(
        FunctionCounter.builder(name, source, unused -> read.applyAsDouble(source.get()))
            .description(description)
            .tags(tags)
            .register(registry));
  }

  void removeAll() {
    meters.forEach(registry::remove);
  }
}
