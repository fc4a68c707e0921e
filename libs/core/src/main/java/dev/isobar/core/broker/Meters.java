package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.result.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Sums each service's cumulative meters over its incarnations. */
public final class Meters {
  /** One service: the total of its earlier incarnations, and its newest reading. */
  public record Account(Usage banked, Reading latest) {
    private static final Account EMPTY =
        new Account(Usage.NONE, new Reading(0, 0, Usage.NONE, 0, null));

    public Usage total() {
      return banked.plus(latest.usage());
    }
  }

  private final List<Account> accounts;

  Meters(int sites) {
    accounts = new ArrayList<>(Collections.nCopies(2 * sites + 1, Account.EMPTY));
  }

  /** Takes a reading, unless a newer one has come already. */
  public void record(Address service, Reading reading) {
    Account account = account(service);
    Reading latest = account.latest();
    if (reading.incarnation() > latest.incarnation()) {
      accounts.set(service.index(), new Account(account.total(), reading));
    } else if (reading.incarnation() == latest.incarnation() && reading.at() >= latest.at()) {
      accounts.set(service.index(), new Account(account.banked(), reading));
    }
  }

  /** Notes that a service has used nothing from its newest reading until this time. */
  public void downUntil(Address service, long time) {
    Reading last = account(service).latest();
    record(service, new Reading(last.incarnation(), time, last.usage(), 0, null));
  }

  public Account account(Address service) {
    return accounts.get(service.index());
  }

  /** Every account, by {@link Address#index}. */
  public List<Account> save() {
    return List.copyOf(accounts);
  }

  public void restore(List<Account> saved) {
    Collections.copy(accounts, saved);
  }

  /**
   * Takes over an account of an earlier federation, without its load if the service has to stop.
   */
  void copy(Address service, Account account, boolean runsOn) {
    accounts.set(service.index(), account);
    if (!runsOn) {
      downUntil(service, account.latest().at());
    }
  }

  Results.Metered site(int site) {
    Account node = account(Address.node(site));
    return new Results.Metered(
        node.total().plus(account(Address.balancer(site)).total()), node.latest().at());
  }
}
