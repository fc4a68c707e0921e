package dev.isobar.core.model;

/** How a site orders its batch jobs. Calls always go first. */
public enum QueueDiscipline {
  FCFS,
  EASY,
  TIME_SHARED
}
