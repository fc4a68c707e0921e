package dev.isobar.scenario.series;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.DateText;
import java.time.ZoneId;
import java.util.List;

/**
 * A file's values on the calendar, and how they were read.
 *
 * @param unit as it follows the column in a sentence, such as "per MWh"
 * @param remarks what else a user should know of the reading
 */
public record Series(
    String file,
    Quantity quantity,
    String column,
    String unit,
    ZoneId zone,
    long rows,
    TimeGrid grid,
    List<String> remarks) {

  public boolean covers(long time) {
    return time >= grid.start() && time < grid.end();
  }

  /** The series with this date, which it must cover, as its time 0. */
  public HourlySeries from(long date) {
    return new HourlySeries(grid.values(), grid.step(), 0).from(date - grid.start());
  }

  public String date(long time) {
    return DateText.format(time, zone);
  }

  public String span() {
    return "from " + date(grid.start()) + " to " + date(grid.end());
  }

  /** How it was read, in one sentence with no full stop. */
  public String reading() {
    return file
        + ": "
        + Labels.of(quantity)
        + " is read from '"
        + column
        + "' "
        + unit
        + ", every "
        + TimeText.format(grid.rowStep())
        + " "
        + span()
        + "; "
        + String.join("; ", remarks);
  }
}
