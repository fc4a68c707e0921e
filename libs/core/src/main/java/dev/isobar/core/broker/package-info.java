/**
 * The broker: it accepts jobs, hands them out, and brings each to exactly one end state.
 *
 * <p>Its host must keep one rule: whatever the broker sends or answers may leave only after all
 * that it has told its {@link dev.isobar.core.broker.Journal} so far is durable.
 */
@NullMarked
package dev.isobar.core.broker;

import org.jspecify.annotations.NullMarked;
