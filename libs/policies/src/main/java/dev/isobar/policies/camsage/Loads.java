package dev.isobar.policies.camsage;

/** The pool's work and free capacity, as jobs are put on it and taken off. */
final class Loads {
  private final Problem problem;
  private final double[] work;
  private final double[] speed;
  private final long[] room;

  Loads(Problem problem) {
    this.problem = problem;
    this.work = new double[problem.hosts()];
    this.speed = new double[problem.hosts()];
    this.room = new long[problem.hosts()];
    for (int index = 0; index < work.length; index++) {
      Problem.Host host = problem.pool().get(index);
      work[index] = host.work();
      speed[index] = host.speed();
      room[index] = host.room();
    }
  }

  Loads(Problem problem, int[] answer) {
    this(problem);
    for (int job = 0; job < answer.length; job++) {
      add(job, answer[job]);
    }
  }

  /** Whether the host meets the job's requirements, and has room once {@code freed} has left. */
  boolean fits(int job, int host, long freed) {
    Problem.Task task = problem.tasks().get(job);
    return task.cores() - freed <= room[host] && task.allowed().get(host);
  }

  void add(int job, int host) {
    work[host] += problem.tasks().get(job).work();
    room[host] -= problem.tasks().get(job).cores();
  }

  void remove(int job, int host) {
    work[host] -= problem.tasks().get(job).work();
    room[host] += problem.tasks().get(job).cores();
  }

  /** When the host would finish its work and this much more. */
  double finishTime(int host, double more) {
    return (work[host] + more) / speed[host];
  }

  double meanFinishTime(double more) {
    double sum = 0;
    for (int host = 0; host < work.length; host++) {
      sum += finishTime(host, more);
    }
    return sum / work.length;
  }

  double energyOfAdding(int host, double more) {
    return more * (2 * work[host] + more) / speed[host];
  }

  /** The sum of work squared over speed, which is least when all hosts finish together. */
  double energy() {
    double energy = 0;
    for (int host = 0; host < work.length; host++) {
      energy += work[host] * work[host] / speed[host];
    }
    return energy;
  }
}
