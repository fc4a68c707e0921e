package dev.isobar.core.transfer;

import org.jspecify.annotations.Nullable;

/** One input on its way: it waits out the link's delay, and then takes its share of the link. */
final class Transfer {
  private final SharedLink link;
  private final @Nullable Source source;
  private final Runnable whenComplete;
  private SharedLink.@Nullable Flow flow;
  private double megabytesLeft;
  private boolean begun;
  private boolean over;

  /** With no {@code source}, it does not depend on the site that it comes from. */
  Transfer(SharedLink link, @Nullable Source source, double megabytes, Runnable whenComplete) {
    this.link = link;
    this.source = source;
    this.megabytesLeft = megabytes;
    this.whenComplete = whenComplete;
    if (source != null) {
      source.add(this);
    }
  }

  void begin() {
    begun = true;
    update();
  }

  void cancel() {
    over = true;
    update();
    if (source != null) {
      source.remove(this);
    }
  }

  boolean over() {
    return over;
  }

  boolean stalled() {
    return !over && source != null && source.silent();
  }

  /** Puts it on the link or takes it off, as its state now demands. */
  void update() {
    boolean flows = begun && !over && !stalled();
    if (flows && flow == null) {
      flow = link.start(megabytesLeft, this::carried);
    } else if (!flows && flow != null) {
      megabytesLeft = link.stop(flow);
      flow = null;
    }
  }

  void complete() {
    if (!over) {
      over = true;
      whenComplete.run();
    }
  }

  private void carried() {
    flow = null;
    if (source == null) {
      complete();
    } else {
      source.carried(this);
    }
  }
}
