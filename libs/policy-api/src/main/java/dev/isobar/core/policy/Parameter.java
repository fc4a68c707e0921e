package dev.isobar.core.policy;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes one component of a policy's parameter record: an {@code int}, {@code long}, {@code
 * double}, {@code boolean}, {@code String} or enum. The record's constructor may check more, and
 * throw {@code InvalidField}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Parameter {
  /** What it means, for {@code isobar policies}. */
  String value();

  /** Marks a {@code long} of microseconds, which users write as {@code 30s}. */
  boolean time() default false;

  /** The least number allowed; for a time, in seconds. */
  double min() default 0;

  /** The greatest number allowed; for a time, in seconds. */
  double max() default 1e9;
}
