package dev.isobar.study.findings;

import java.util.List;

/**
 * Every entry's run on one workload.
 *
 * @param setting its index in {@link Study#settings}
 * @param replication counted from 0
 * @param siteCores how many each site has
 * @param notes what the runs assumed, and any warnings
 * @param runs in the order of {@link Study#entries}
 */
public record Round(
    int setting,
    int replication,
    long seed,
    List<Integer> siteCores,
    List<String> notes,
    List<RunSummary> runs) {}
