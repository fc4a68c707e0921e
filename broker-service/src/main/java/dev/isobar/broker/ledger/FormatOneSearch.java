package dev.isobar.broker.ledger;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Looks for the federation of a ledger of format 1 by undoing the usual edits of a scenario: sites
 * that were added or reordered, new rates and new servers. The digest proves a find.
 */
final class FormatOneSearch {
  /** How many numbers may be digested in all, which takes a second or two. */
  private static final long BUDGET = 5_000_000;

  private static final int NUMBERS_PER_SITE = 100;

  private static final List<BiFunction<FormatOneSite, Site, Site>> UNDOINGS =
      List.of(
          (shown, site) -> site,
          FormatOneSite::withItsRates,
          FormatOneSite::withItsServers,
          (shown, site) -> shown.withItsRates(shown.withItsServers(site)));

  private final Federation now;
  private final List<FormatOneSite> shown;
  private long spent;

  FormatOneSearch(Federation now, List<FormatOneSite> shown) {
    this.now = now;
    this.shown = shown;
  }

  Optional<Federation> withDigest(String digest) {
    if (FormatOneDigest.of(now).equals(digest)) {
      return Optional.of(now);
    }
    return shown.size() > now.size() ? Optional.empty() : search(new ArrayList<>(), digest);
  }

  /** The first of the present sites, as they now are. */
  Federation inPresentOrder() {
    return federation(IntStream.range(0, shown.size()).boxed().toList(), UNDOINGS.get(0));
  }

  /** {@code order} has a present site's index for each of the first positions. */
  private Optional<Federation> search(List<Integer> order, String digest) {
    if (order.size() == shown.size()) {
      return UNDOINGS.stream()
          .flatMap(undoing -> tried(order, undoing, digest).stream())
          .findFirst();
    }
    for (int site = 0; site < now.size() && spent < BUDGET; site++) {
      if (!order.contains(site)) {
        order.add(site);
        Optional<Federation> found = search(order, digest);
        order.remove(order.size() - 1);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Federation> tried(
      List<Integer> order, BiFunction<FormatOneSite, Site, Site> undoing, String digest) {
    for (int site : order) {
      spent += NUMBERS_PER_SITE;
      spent += now.tariff(site).carbon().steps().size();
      spent += now.tariff(site).electricityPrice().steps().size();
    }
    try {
      return Optional.of(federation(order, undoing))
          .filter(then -> FormatOneDigest.of(then).equals(digest));
    } catch (InvalidField noSuchSite) {
      return Optional.empty();
    }
  }

  private Federation federation(
      List<Integer> order, BiFunction<FormatOneSite, Site, Site> undoing) {
    Network network = now.network();
    List<Network.Link> links =
        network.links().stream()
            .filter(link -> order.contains(link.a()) && order.contains(link.b()))
            .map(link -> between(order.indexOf(link.a()), order.indexOf(link.b()), link))
            .toList();
    return new Federation(
        IntStream.range(0, order.size())
            .mapToObj(at -> undoing.apply(shown.get(at), now.site(order.get(at))))
            .toList(),
        new Network(order.size(), network.defaultDelay(), network.defaultLoss(), links),
        now.rules());
  }

  /** A scenario's links start at the earlier of their sites. */
  private static Network.Link between(int a, int b, Network.Link link) {
    return new Network.Link(Math.min(a, b), Math.max(a, b), link.delay(), link.loss());
  }
}
