package dev.isobar.core.broker;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The backlog of a simulation. */
public final class MemoryBacklog implements Backlog {
  private final Map<Integer, Long2ObjectLinkedOpenHashMap<JobStatus>> byHome = new HashMap<>();

  /** By home: the serial of the last job that failed a test. */
  private final Map<Integer, Long> tested = new HashMap<>();

  private long size;

  @Override
  public void add(JobStatus job) {
    byHome
        .computeIfAbsent(job.home(), home -> new Long2ObjectLinkedOpenHashMap<>())
        .put(job.stamp().serial(), job);
    size++;
  }

  @Override
  public @Nullable JobStatus take(int home) {
    Long2ObjectLinkedOpenHashMap<JobStatus> jobs = byHome.get(home);
    if (jobs == null || jobs.isEmpty()) {
      return null;
    }
    size--;
    return jobs.removeFirst();
  }

  @Override
  public @Nullable JobStatus takeFirst(int home, Predicate<JobStatus> test) {
    Long2ObjectLinkedOpenHashMap<JobStatus> jobs = byHome.get(home);
    if (jobs == null) {
      return null;
    }
    long last = tested.getOrDefault(home, 0L);
    LongIterator serials =
        jobs.containsKey(last) ? jobs.keySet().iterator(last) : jobs.keySet().iterator();
    while (serials.hasNext()) {
      long serial = serials.nextLong();
      if (test.test(jobs.get(serial))) {
        size--;
        return jobs.remove(serial);
      }
      tested.put(home, serial);
    }
    return null;
  }

  @Override
  public void forgetTests() {
    tested.clear();
  }

  @Override
  public @Nullable JobStatus remove(long serial) {
    for (Long2ObjectLinkedOpenHashMap<JobStatus> jobs : byHome.values()) {
      if (jobs.containsKey(serial)) {
        size--;
        return jobs.remove(serial);
      }
    }
    return null;
  }

  @Override
  public long size() {
    return size;
  }
}
