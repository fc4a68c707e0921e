package dev.isobar.simulator;

import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Recovery;

/**
 * Ticks the services only while a tick can change something. They count ticks and read no clock, so
 * to leave out the same ticks for all of them does no harm.
 */
final class Ticker {
  /** One tick of every service that is up. */
  interface Round {
    /** Without {@code heartbeats} only the links tick, which costs far less. */
    void tick(boolean heartbeats);
  }

  private final Clock clock;
  private final Round round;

  /** Long enough for a lost job to be given up, and for the policy that watches it to be told. */
  private final int ticksToRecover;

  /** Long enough for a heartbeat of every service to be heard and answered. */
  private final int ticksToHear;

  private int heartbeatTicksLeft;
  private boolean scheduled;

  Ticker(Clock clock, Recovery recovery, Round round) {
    this.clock = clock;
    this.round = round;
    this.ticksToRecover = recovery.lostAfter() + recovery.suspectAfter();
    this.ticksToHear = recovery.suspectAfter();
  }

  /** A service or a job may have been lost, which only a long silence shows. */
  void needRecovery() {
    heartbeatTicksLeft = ticksToRecover;
    needTick();
  }

  /** Nothing more is lost, but the next heartbeats have news, such as that a service is back. */
  void needHeartbeats() {
    heartbeatTicksLeft = Math.max(heartbeatTicksLeft, ticksToHear);
    needTick();
  }

  /** A link has something to do at the next tick. */
  void needTick() {
    if (!scheduled) {
      scheduled = true;
      clock.after(Recovery.TICK - clock.now() % Recovery.TICK, this::tick);
    }
  }

  private void tick() {
    scheduled = false;
    boolean heartbeats = heartbeatTicksLeft > 0;
    if (heartbeats) {
      heartbeatTicksLeft--;
      needTick();
    }
    round.tick(heartbeats);
  }
}
