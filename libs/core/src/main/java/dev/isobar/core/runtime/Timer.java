package dev.isobar.core.runtime;

/** Something to do at a set time. */
@FunctionalInterface
public interface Timer {
  void ring();

  /** True once it is no longer needed. It then never rings, and its memory can be freed early. */
  default boolean obsolete() {
    return false;
  }
}
