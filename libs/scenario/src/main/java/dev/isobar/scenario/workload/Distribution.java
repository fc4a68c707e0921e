package dev.isobar.scenario.workload;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** A distribution of numbers. Draws use {@link StrictMath}, so a seed means the same on any JDK. */
public sealed interface Distribution {
  double draw(UniformRandomProvider random);

  /**
   * For a count: a uniform distribution includes both its ends, and the others round to at least 1.
   */
  default double drawWhole(UniformRandomProvider random) {
    return Math.max(1, Math.rint(draw(random)));
  }

  /** Always the same value. */
  record Constant(double value) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      return value;
    }
  }

  /** Memoryless, as the lengths of calls roughly are. */
  record Exponential(double mean) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      return -mean * StrictMath.log(1 - random.nextDouble());
    }
  }

  /** Any value from {@code min} to {@code max}. */
  record Uniform(double min, double max) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      return min + (max - min) * random.nextDouble();
    }

    @Override
    public double drawWhole(UniformRandomProvider random) {
      return Math.max(1, Math.floor(min + (max - min + 1) * random.nextDouble()));
    }
  }

  /** Long-tailed; {@code sigma} is the standard deviation of the logarithm. */
  record Lognormal(double mean, double sigma) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      double normal = ZigguratSampler.NormalizedGaussian.of(random).sample();
      return mean * StrictMath.exp(sigma * normal - sigma * sigma / 2);
    }
  }

  /** One of the values, each as likely as the next. */
  record Choice(List<Double> values) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      return values.get(random.nextInt(values.size()));
    }
  }

  /** Another distribution, with draws beyond the limits moved onto them. */
  record Clamped(Distribution distribution, double min, double max) implements Distribution {
    @Override
    public double draw(UniformRandomProvider random) {
      return Math.max(min, Math.min(max, distribution.draw(random)));
    }
  }
}
