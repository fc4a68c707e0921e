package dev.isobar.core.broker;

/** Is told of every change to a job, in order. A ledger stores them. */
@FunctionalInterface
public interface Journal {
  /** The record will change again: keep its {@link JobRecord#status}, never the record. */
  void changed(JobRecord job);
}
