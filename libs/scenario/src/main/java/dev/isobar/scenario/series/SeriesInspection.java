package dev.isobar.scenario.series;

import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.DateText;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * What a file of carbon or prices holds, as a run would read it. The figures are for a
 * kilowatt-hour.
 *
 * @param to the end of the last value's interval
 */
public record SeriesInspection(
    String format,
    String column,
    String unit,
    String zone,
    long rows,
    double stepSeconds,
    String from,
    String to,
    double min,
    double mean,
    double max,
    List<String> assumptions) {

  public static SeriesInspection of(Series series) {
    TimeGrid grid = series.grid();
    DoubleSummaryStatistics values =
        grid.values().stream().mapToDouble(Double::doubleValue).summaryStatistics();
    return new SeriesInspection(
        Labels.of(series.quantity()),
        series.column(),
        series.unit().replaceFirst("^in ", ""),
        DateText.zoneName(series.zone()),
        series.rows(),
        Time.toSeconds(grid.rowStep()),
        series.date(grid.start()),
        series.date(grid.end()),
        values.getMin(),
        values.getAverage(),
        values.getMax(),
        series.remarks().stream().map(remark -> series.file() + ": " + remark + ".").toList());
  }
}
