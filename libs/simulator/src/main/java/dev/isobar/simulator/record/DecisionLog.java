package dev.isobar.simulator.record;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.LoadReport;
import dev.isobar.simulator.RunObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Passes a simulation's decisions to the file and the story that were asked for. */
public final class DecisionLog implements RunObserver {

  private final @Nullable DecisionsFile decisions;
  private final @Nullable JobStory story;

  /** Of the open jobs whose decisions are wanted. */
  private final Map<Long, String> idBySerial = new HashMap<>();

  public DecisionLog(@Nullable DecisionsFile decisions, @Nullable JobStory story) {

    this.decisions = decisions;
    this.story = story;
  }

  @Override
  public void changed(JobRecord job) {

    JobStatus status = job.status();
    boolean explained = story != null && story.isAbout(status.job().id());
    if (story != null && explained) {
      story.changed(status);
    }
    if (status.state().isEnd()) {
      idBySerial.remove(status.stamp().serial());

    } else if (explained || decisions != null) {
      idBySerial.put(status.stamp().serial(), status.job().id());
    }
  }

  @Override
  public boolean wantsDecisions() {
    return true;
  }

  @Override
  public void decided(Decision decision, IntFunction<@Nullable LoadReport> truth) {
    String id = idBySerial.get(decision.serial());
    if (id == null) {
      return;
    }
    List<SiteSnapshot> snapshots = SiteSnapshot.of(decision, truth);
    if (decisions != null) {
      decisions.write(id, decision, snapshots);
    }
    if (story != null && story.isAbout(id)) {
      story.decided(decision, snapshots);
    }
  }
}
