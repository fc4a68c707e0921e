package dev.isobar.scenario.workload;

import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.LinkedJobs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** Jobs written out one by one in the scenario. */
public record JobList(List<Item> items) implements Source {
  /** One job, with its arrival in seconds. */
  public record Item(String id, double arrival, Origins origins, JobTemplate template) {}

  @Override
  public JobStream open(Pass pass) {
    UniformRandomProvider random = pass.random("fields");
    List<Job> jobs = new ArrayList<>();
    for (Item item : items) {
      Job.Builder job = item.template().draft(random).arrival(item.arrival());
      job.origin(item.origins().pick(jobs.size(), random));
      jobs.add(job.options(pass.options(item.template().options())).build(pass.id(item.id())));
    }
    jobs.sort(Comparator.comparingLong(Job::arrival));
    return JobStream.of(LinkedJobs.all(jobs, pass.notes()::warn));
  }

  @Override
  public boolean variesWithSeed() {
    return items.stream().anyMatch(item -> item.template().varies() || item.origins().atRandom());
  }
}
