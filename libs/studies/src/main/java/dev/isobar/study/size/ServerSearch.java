package dev.isobar.study.size;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds a sizing that holds and from which no site can spare a server, given that more servers
 * never do harm. It scales all sites together, which keeps them in proportion, then trims each.
 *
 * @param guess about how many servers each site needs, which sets their proportions
 * @param fewest the least that each may have
 */
record ServerSearch(List<Double> guess, List<Integer> fewest, Predicate<List<Integer>> holds) {
  /** Times the guess. If that many servers do not help, something else blocks the calls. */
  private static final int MAX_GROWTH = 32;

  /** Empty if not even {@link #largest} holds. */
  Optional<List<Integer>> find() {
    int start = start();
    int step = Math.max(1, start / 8);
    int failing = 0;
    int size = start;
    while (!holds.test(scaled(size))) {
      if (size == limit()) {
        return Optional.empty();
      }
      failing = size;
      size = Math.min(limit(), size + step);
      step *= 2;
    }
    List<Integer> servers = scaled(bisect(failing, size, tried -> holds.test(scaled(tried))));
    for (int site = 0; site < servers.size(); site++) {
      servers = trimmed(servers, site);
    }
    return Optional.of(servers);
  }

  List<Integer> largest() {
    return scaled(limit());
  }

  private int start() {
    return (int) Math.ceil(guess.stream().reduce(1.0, Math::max));
  }

  private int limit() {
    return (start() + 1) * MAX_GROWTH;
  }

  private List<Integer> scaled(int size) {
    double greatest = guess.stream().reduce(Double.MIN_NORMAL, Math::max);
    return IntStream.range(0, guess.size())
        .mapToObj(
            site -> Math.max(fewest.get(site), (int) Math.ceil(guess.get(site) / greatest * size)))
        .toList();
  }

  private List<Integer> trimmed(List<Integer> servers, int site) {
    IntFunction<List<Integer>> with =
        count -> {
          List<Integer> changed = new ArrayList<>(servers);
          changed.set(site, count);
          return changed;
        };
    IntPredicate enough = count -> holds.test(with.apply(count));
    int count = servers.get(site);
    boolean spare = count > fewest.get(site) && enough.test(count - 1);
    return spare ? with.apply(bisect(fewest.get(site) - 1, count - 1, enough)) : servers;
  }

  /** The least number above {@code failing} that is enough, given that {@code holding} is. */
  private static int bisect(int failing, int holding, IntPredicate enough) {
    if (holding - failing <= 1) {
      return holding;
    }
    int middle = (failing + holding) / 2;
    return enough.test(middle) ? bisect(failing, middle, enough) : bisect(middle, holding, enough);
  }
}
