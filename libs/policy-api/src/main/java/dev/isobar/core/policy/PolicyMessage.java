package dev.isobar.core.policy;

/**
 * What one site's policy says to another's. Implement it as a public record of numbers, text,
 * enums, lists and such records, since live it travels as JSON. Never change one after sending it.
 */
public interface PolicyMessage {}
