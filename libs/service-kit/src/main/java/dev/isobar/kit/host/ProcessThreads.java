package dev.isobar.kit.host;

import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;

/**
 * The pools that all services in a process share, so that its threads do not grow with the pairs of
 * services. Each is as large as its most demanding user asks.
 */
public final class ProcessThreads {
  private static final long IDLE_SECONDS = 60;
  private static final ThreadPoolExecutor SENDERS = pool("frame-sender-");
  private static final ThreadPoolExecutor SITE_REQUESTS = pool("site-http-");
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, EventLoop.daemons("frame-timer-"));

  static {
    // Nearly every time limit is cancelled, and would still wake the thread.
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private ProcessThreads() {}

  /** For requests to other services. */
  public static Executor senders(int threads) {
    return allowing(SENDERS, threads);
  }

  /** For the web servers of nodes and balancers. */
  public static Executor siteRequests(int threads) {
    return allowing(SITE_REQUESTS, threads);
  }

  /** For actions that never block. */
  public static ScheduledExecutorService timer() {
    return TIMER;
  }

  private static synchronized Executor allowing(ThreadPoolExecutor pool, int threads) {
    pool.setMaximumPoolSize(Math.max(threads, pool.getMaximumPoolSize()));
    return pool;
  }

  /** Unlike the JDK's pool, Tomcat's adds a thread when all are busy, and queues at its limit. */
  private static ThreadPoolExecutor pool(String name) {
    TaskQueue queue = new TaskQueue();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, IDLE_SECONDS, TimeUnit.SECONDS, queue, EventLoop.daemons(name));
    queue.setParent(pool);
    return pool;
  }
}
