package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The services that have been stopped on purpose, and have not started again. */
public final class SignOffs {
  /**
   * One service's sign-off.
   *
   * @param service its {@link Address#index}
   * @param complete false while it is still finishing its work
   */
  public record Entry(int service, long incarnation, boolean complete) {}

  private final Map<Integer, Entry> byService = new TreeMap<>();

  SignOffs() {}

  void add(Entry entry) {
    byService.put(entry.service(), entry);
  }

  /** A later incarnation ends the sign-off of an earlier one. */
  void heard(Address service, long incarnation) {
    Entry entry = byService.isEmpty() ? null : byService.get(service.index());
    if (entry != null && incarnation > entry.incarnation()) {
      byService.remove(service.index());
    }
  }

  /** Gives the sign-off of a service, if it has one, to another broker state. */
  void copy(Address service, SignOffs other, Address there) {
    Entry entry = byService.get(service.index());
    if (entry != null) {
      other.add(new Entry(there.index(), entry.incarnation(), entry.complete()));
    }
  }

  void clear() {
    byService.clear();
  }

  boolean begun(Address service) {
    return !byService.isEmpty() && byService.containsKey(service.index());
  }

  boolean complete(Address service) {
    Entry entry = byService.isEmpty() ? null : byService.get(service.index());
    return entry != null && entry.complete();
  }

  List<Entry> entries() {
    return byService.isEmpty() ? List.of() : List.copyOf(byService.values());
  }
}
