package dev.isobar.kit;

import org.springframework.context.SmartLifecycle;

/** Has a service sign off as its application shuts down, as on SIGTERM. */
final class PlannedStop implements SmartLifecycle {
  private final Service<?> service;
  private volatile boolean running;

  PlannedStop(Service<?> service) {
    this.service = service;
  }

  @Override
  public void start() {
    running = true;
  }

  /** It blocks, so Spring's limit for a phase does not cut the grace short. */
  @Override
  public void stop() {
    running = false;
    service.signOff();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public int getPhase() {
    return service.signOffPhase();
  }
}
