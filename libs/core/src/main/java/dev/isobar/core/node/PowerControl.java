package dev.isobar.core.node;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;

/** Wakes servers and puts them to sleep: as the policy requests, and as waiting work needs. */
final class PowerControl {
  /** How long servers woken for blocked calls stay up, so that the next calls find them. */
  private static final long LINGER = 2 * Time.MINUTE;

  private final Site site;
  private final Servers servers;
  private final Clock clock;
  private final Runnable changed;
  private int requested;
  private int lingering;
  private long lingerUntil;
  private int wakeAllRequests;
  private double serversForBlockedCalls;

  /** Runs {@code changed} when a server has woken, or lingering servers may sleep again. */
  PowerControl(Site site, Servers servers, Clock clock, Runnable changed) {
    this.site = site;
    this.servers = servers;
    this.clock = clock;
    this.changed = changed;
    this.requested = site.servers();
  }

  void request(int awake) {
    requested = awake;
  }

  /** Overrides the policy's request until this time. */
  void keepAllAwake(long until) {
    wakeAllRequests++;
    clock.at(
        until,
        () -> {
          wakeAllRequests--;
          changed.run();
        });
  }

  /** How many servers are meant to be awake. */
  int target() {
    return wakeAllRequests > 0 ? site.servers() : Math.max(requested, lingering);
  }

  /** Whether every server is awake and meant to be. */
  boolean allAwake() {
    return requested == site.servers() && servers.awake() == requested;
  }

  /**
   * Wakes or sleeps servers, given how many more the waiting work needs. Returns whether any woke
   * at once.
   */
  boolean adjust(double serversShort, boolean workWaits) {
    int target = target();
    int before = servers.awake();
    wakeUntil(Math.max(target - before, (int) Math.ceil(serversShort)));
    boolean cameUp = servers.awake() > before;
    if (!workWaits && !cameUp) {
      servers.sleepDownTo(target);
    }
    return cameUp;
  }

  /** Notes a blocked call that needed this share of a server. */
  void callBlocked(double share) {
    if (servers.awake() == site.servers()) {
      return;
    }
    serversForBlockedCalls += share;
    wakeUntil((int) Math.ceil(serversForBlockedCalls));
    boolean timerSet = lingering > 0;
    lingering = servers.awake() + servers.waking();
    lingerUntil = clock.now() + site.power().wakeTime() + LINGER;
    if (!timerSet) {
      clock.at(lingerUntil, this::stopLingering);
    }
  }

  private void stopLingering() {
    if (clock.now() < lingerUntil) {
      clock.at(lingerUntil, this::stopLingering);
    } else {
      lingering = 0;
      changed.run();
    }
  }

  private void wakeUntil(int waking) {
    for (int more = Math.min(servers.asleep(), waking - servers.waking()); more > 0; more--) {
      int server = servers.beginWaking();
      if (site.power().wakeTime() == 0) {
        cameUp(server);
      } else {
        clock.after(
            site.power().wakeTime(),
            () -> {
              cameUp(server);
              changed.run();
            });
      }
    }
  }

  private void cameUp(int server) {
    servers.finishWaking(server);
    serversForBlockedCalls = 0;
  }
}
