package dev.isobar.broker.whatif;

import dev.isobar.broker.BrokerService;
import dev.isobar.client.WhatIfRequest;
import dev.isobar.core.model.BadInput;
import dev.isobar.kit.host.Overloaded;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.springframework.stereotype.Component;

/** Runs one what-if at a time, and keeps the last few in memory. */
@Component
public final class WhatIfRuns implements AutoCloseable {
  private static final int KEPT = 10;

  private final BrokerService service;
  private final Deque<WhatIfRun> runs = new ConcurrentLinkedDeque<>();

  WhatIfRuns(BrokerService service) {
    this.service = service;
  }

  /**
   * Throws {@link BadInput} for a mistake in the request, and {@link Overloaded} while another
   * runs.
   */
  public WhatIfRun start(WhatIfRequest request) {
    WhatIf question = new WhatIf(request, service);
    WhatIfRun run = new WhatIfRun(question.range());
    synchronized (this) {
      WhatIfRun last = runs.peekLast();
      if (last != null && last.running()) {
        throw new Overloaded("another what-if is running, at " + last.path());
      }
      runs.addLast(run);
      if (runs.size() > KEPT) {
        runs.removeFirst();
      }
      run.start(question);
    }
    return run;
  }

  public Optional<WhatIfRun> find(String id) {
    return runs.stream().filter(run -> run.id().equals(id)).findFirst();
  }

  @Override
  public void close() {
    runs.forEach(WhatIfRun::cancel);
  }
}
