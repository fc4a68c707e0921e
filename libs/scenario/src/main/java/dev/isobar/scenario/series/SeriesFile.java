package dev.isobar.scenario.series;

import dev.isobar.scenario.table.Notation;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file of values over time, and what the user says of how to read it. What is null is left to the
 * file.
 *
 * @param where only rows with these cells, by column, are read
 */
public record SeriesFile(
    Path path,
    Quantity quantity,
    @Nullable String column,
    @Nullable String time,
    @Nullable String timeOfDay,
    @Nullable String unit,
    Map<String, String> where,
    Notation notation) {}
