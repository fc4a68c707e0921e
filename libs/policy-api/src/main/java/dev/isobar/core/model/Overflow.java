package dev.isobar.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The external clouds to which the broker sends work that the federation has no room for.
 *
 * @param after how long a batch job queues before it overflows; a call overflows when it would
 *     otherwise be blocked
 * @param budget the most that may be spent on them in all
 */
public record Overflow(List<Cloud> clouds, long after, double budget) {
  public static final long DEFAULT_AFTER = Time.MINUTE;
  public static final double NO_BUDGET_LIMIT = 1e15;
  public static final Overflow NONE = new Overflow(List.of(), DEFAULT_AFTER, NO_BUDGET_LIMIT);

  /**
   * A cloud with room for any job that needs no GPU.
   *
   * @param tariff its price and carbon; the price covers its electricity
   * @param efficiency work done for a joule, in seconds of a core of speed 1
   * @param delay one way, from any site
   * @param address as a site's
   */
  public record Cloud(
      String name,
      double speed,
      Tariff tariff,
      double efficiency,
      long delay,
      @Nullable String address) {
    public Cloud {
      Job.requireText("name", name);
      InvalidField.requireBetween("speed", speed, 0.001, 1_000_000);

      InvalidField.requireBetween("efficiency", efficiency, 1e-9, 1e9);
      InvalidField.requireTime("delay", delay);
      Site.requireAddress(address);
    }

    /** A cloud with no address. */
    public Cloud(String name, double speed, Tariff tariff, double efficiency, long delay) {
      this(name, speed, tariff, efficiency, delay, null);
    }

    /** A cloud that states no carbon. */
    public Cloud(String name, double speed, double price, double efficiency, long delay) {
      this(name, speed, new Tariff(price, HourlySeries.ZERO, HourlySeries.ZERO), efficiency, delay);
    }

    /** For each second that a job runs on each of its cores. */
    public double price() {
      return tariff.price();
    }

    public long runTime(Job job) {
      return job.kind() == JobKind.VOIP ? job.duration() : Math.round(job.duration() / speed);
    }

    public double cost(Job job, long ran) {
      return tariff.charge(job.cores(), ran);
    }

    public double joules(Job job, long ran) {
      double pace = job.kind() == JobKind.VOIP ? 1 : speed;
      return Time.toSeconds(ran) * pace * Cores.toCores(job.cores()) / efficiency;
    }
  }

  public Overflow {
    InvalidField.requireTime("after", after);
    InvalidField.requireBetween("budget", budget, 0, NO_BUDGET_LIMIT);
    clouds = List.copyOf(clouds);
  }
}
