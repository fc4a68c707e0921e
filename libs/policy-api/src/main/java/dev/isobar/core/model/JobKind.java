package dev.isobar.core.model;

/** A batch job does an amount of work; a call ({@code VOIP}) holds capacity for a time. */
public enum JobKind {
  BATCH,
  VOIP
}
