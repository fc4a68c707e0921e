package dev.isobar.policies.roclb;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.migration.SurplusJobs;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.function.Consumer;

/**
 * Samples a site's load at an interval while it changes. A steady site has no timer unless asked.
 */
public final class Sampler {
  private final PolicyContext context;
  private final SurplusJobs surplus;
  private final Consumer<Trend> listener;
  private final CoalescingTimer nextLook;
  private long interval;
  private Trend trend = new Trend(0, 0);
  private boolean due;

  /** How often it has had to look again since anything happened here. */
  private int quietLooks;

  public Sampler(
      PolicyContext context, SurplusJobs surplus, long interval, Consumer<Trend> listener) {
    this.context = context;
    this.surplus = surplus;
    this.interval = interval;
    this.listener = listener;
    this.nextLook = new CoalescingTimer(context, this::sampleSoon);
  }

  public long interval() {
    return interval;
  }

  public void setInterval(long value) {
    interval = value;
  }

  /** As of the last sample. */
  public Trend trend() {
    return trend;
  }

  /** Has a sample taken one interval from now, unless one is due sooner. */
  public void loadMayChange() {
    quietLooks = 0;
    sampleSoon();
  }

  /** Has one taken even if nothing happens here: in a minute at first, then ever more rarely. */
  public void lookAgain() {
    if (nextLook.runWithin(Time.MINUTE << Math.min(quietLooks / 4, 20))) {
      quietLooks++;
    }
  }

  private void sampleSoon() {
    if (!due) {
      due = true;
      long span = interval;
      context.after(span, () -> sample(span));
    }
  }

  private void sample(long span) {
    due = false;
    Trend next = Trend.between(trend.load(), surplus.demand(), span);
    listener.accept(next);
    trend = next;
  }
}
