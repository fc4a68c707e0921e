package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.TimeColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of a GWF file. It writes -1 for what is not known. */
final class GwfJobs implements TraceReader, TraceRows.Parser<Entry> {
  /** The archive's fields, as far as they are read. */
  private static final Header ARCHIVE =
      new Header(
          List.of(
              "JobID",
              "SubmitTime",
              "WaitTime",
              "RunTime",
              "NProcs",
              "AverageCPUTimeUsed",
              "UsedMemory",
              "ReqNProcs",
              "ReqTime",
              "ReqMemory",
              "Status",
              "UserID",
              "GroupID",
              "ExecutableID",
              "QueueID",
              "PartitionID",
              "OrigSiteID",
              "LastRunSiteID",
              "JobStructure"));

  private final TraceRows rows;
  private final boolean qualifiedIds;
  private final Header header;
  private final int id;
  private final int submit;
  private final int wait;
  private final int runTime;
  private final int allocated;
  private final int requested;
  private final int requestedTime;
  private final int memory;
  private final int site;
  private final int partition;
  private final int structure;
  private final int workflow;
  private final int dependencies;
  private final NumberParser numbers;
  private final TimeColumn arrivals;
  private boolean statesMemory;

  /** With {@code qualifiedIds}, each id starts with that of its workflow. */
  GwfJobs(TraceRows rows, boolean qualifiedIds) {
    this.rows = rows;
    this.qualifiedIds = qualifiedIds;
    List<String> names = rows.table.header().names();
    // Between blanks, the # of a header is a cell of its own.
    header =
        names.isEmpty()
            ? ARCHIVE
            : new Header(names.subList(names.get(0).equals("#") ? 1 : 0, names.size()));
    id = header.find("JobID");
    submit = header.find("SubmitTime");
    wait = header.find("WaitTime");
    runTime = header.find("RunTime");
    allocated = header.find("NProcs", "NProc");
    requested = header.find("ReqNProcs");
    requestedTime = header.find("ReqTime");
    memory = header.find("ReqMemory");
    site = header.find("OrigSiteID");
    partition = header.find("PartitionID");
    structure = header.find("JobStructure");
    workflow = header.find("WorkflowID");
    dependencies = header.find("Dependencies");
    FileNotation notation = rows.notation(submit, -1, 1, wait, runTime, requestedTime);
    numbers = new NumberParser(notation);
    arrivals = new TimeColumn(notation, submit, "SubmitTime");
    if (qualifiedIds) {
      rows.assume(
          "its workflows number their jobs apart, so each id starts with the WorkflowID and a dot");
    }
  }

  @Override
  public TimeColumn arrivals() {
    return arrivals;
  }

  @Override
  public List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("duration from RunTime"));
    if (requested >= 0 || allocated >= 0) {
      columns.add(
          "cores from "
              + (requested < 0 ? "" : "ReqNProcs")
              + (requested < 0 || allocated < 0 ? "" : " or else ")
              + (allocated < 0 ? "" : "NProcs"));
    }
    if (requestedTime >= 0) {
      columns.add("estimate from ReqTime");
    }
    if (dependencies >= 0) {
      columns.add("after from Dependencies");
    }
    return columns;
  }

  @Override
  public @Nullable Entry next() {
    Entry entry = rows.next(this);
    if (entry == null && statesMemory) {
      rows.assume("the memory that its jobs requested is not used");
    }
    return entry;
  }

  /** A row that is passed over would leave its dependants waiting for a job that is not there. */
  @Override
  public boolean forgives() {
    return dependencies < 0;
  }

  @Override
  public @Nullable Entry parse(Row row) {
    InvalidField.require(!row.isEmpty(id), "JobID", "is empty");
    if (dependencies < 0 && row.initial(submit) == '-') {
      rows.skip("no submit time");
      return null;
    }
    long time = arrivals.read(row);
    InvalidField.require(time >= 0, "SubmitTime", "must not be negative");
    Job.Builder job = draft(row);
    if (job == null) {
      return null;
    }
    statesMemory |= !row.isEmpty(memory) && row.initial(memory) > '0';
    if (isKnown(row, structure) && !row.text(structure).matches("(?i)unitary|bot")) {
      rows.warn(
          "its JobStructureParams are not read, so only a column Dependencies makes a job wait for another");
    }
    String prefix = qualifiedIds ? plainId(row.text(workflow)) + "." : "";
    if (workflow >= 0 || dependencies >= 0) {
      job.options(options(row, prefix));
    }
    String home =
        isKnown(row, site) ? row.text(site) : isKnown(row, partition) ? row.text(partition) : null;
    double waited = number(row, wait);
    return Entry.of(row.line(), time, prefix + plainId(row.text(id)), home, job)
        .withRecordedWait(
            waited >= 0 && waited < Time.toSeconds(Time.LIMIT)
                ? Time.ofSeconds(waited)
                : Time.UNSET);
  }

  /** Unlike in other logs, a run time of 0 is a job, since others may wait for it. */
  private Job.@Nullable Builder draft(Row row) {
    double seconds = numbers.number(row, runTime, "RunTime");
    double asked = number(row, requested);
    double cores = asked > 0 ? asked : number(row, allocated);
    if (seconds < 0 && dependencies < 0) {
      rows.skip("no run time");
      return null;
    }
    if (cores <= 0
        && dependencies < 0
        && (requested >= 0 || allocated >= 0)
        && rows.template().cores() == null) {
      rows.skip("no processors");
      return null;
    }
    if (seconds < 0) {
      rows.warn("jobs whose RunTime is not known take no time");
    }
    Job.Builder job = rows.draft().duration(Math.max(0, seconds));
    double limit = number(row, requestedTime);
    if (limit > 0) {
      job.estimate(Math.min(limit, Time.toSeconds(Time.LIMIT)));
    }
    return cores > 0 ? job.cores(cores) : job;
  }

  private JobOptions options(Row row, String prefix) {
    JobOptions.Builder options = rows.template().options().toBuilder();
    if (isKnown(row, workflow)) {
      options.workflow(Workflow.named(plainId(row.text(workflow))));
    }
    // A list in the last column may itself be split by the file's separator.
    int end = dependencies == header.width() - 1 ? row.width() : dependencies + 1;
    Map<String, Double> after = new HashMap<>();
    for (int column = dependencies; column >= 0 && column < end; column++) {
      StringTokenizer parents = new StringTokenizer(row.text(column), " \t,;|");
      while (parents.hasMoreTokens()) {
        String parent = plainId(parents.nextToken());
        if (!parent.equals("-1")) {
          after.put(prefix + parent, 0.0);
        }
      }
    }
    return options.after(after).build();
  }

  /** A spreadsheet or pandas writes the id 7 as 7.0. */
  private static String plainId(String text) {
    return text.endsWith(".0") && text.matches("-?\\d+\\.0")
        ? text.substring(0, text.length() - 2)
        : text;
  }

  private double number(Row row, int column) {
    return row.isEmpty(column) ? -1 : numbers.number(row, column, header.label(column));
  }

  private static boolean isKnown(Row row, int column) {
    return !row.isEmpty(column) && row.initial(column) != '-';
  }
}
