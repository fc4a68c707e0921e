package dev.isobar.scenario.trace;

import dev.isobar.core.model.JobKind;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Separator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The call records of a switch. The two switches differ only in their columns. */
record CallRecordFormat(String name, String description, boolean freeSwitch)
    implements TraceFormat {
  static final CallRecordFormat ASTERISK =
      new CallRecordFormat(
          "asterisk",
          "Asterisk's call records. If this is a database's table with no header, name its columns, as in header=calldate,clid,src,dst,dcontext,channel,dstchannel,lastapp,lastdata,duration,billsec,disposition,amaflags,accountcode,uniqueid,userfield",
          false);
  static final CallRecordFormat FREESWITCH =
      new CallRecordFormat("freeswitch", "FreeSWITCH's call records", true);

  @Override
  public boolean isHeader(TraceFile file, Header header) {
    return CallColumns.start(header) >= 0
        && header.has("duration")
        && header.has("billsec")
        && header.has("start_stamp", "start_epoch") == freeSwitch;
  }

  @Override
  public boolean isData(List<String> cells, Separator separator) {
    int start = CallColumns.start(cells);
    return freeSwitch
        ? start == CallColumns.FREESWITCH_START
        : start > CallColumns.FREESWITCH_START;
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    try (TraceRows all = scan.get()) {
      long lateness = CallLegs.lateness(all);
      return rows -> new CallRecords(rows, lateness);
    }
  }

  @Override
  public JobKind usualKind() {
    return JobKind.VOIP;
  }
}
