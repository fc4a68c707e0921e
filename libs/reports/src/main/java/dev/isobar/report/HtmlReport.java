package dev.isobar.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.code;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.document;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.li;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.style;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.title;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.study.findings.Study;
import dev.isobar.study.stats.Interval;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Unit;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** One page with all the findings. It has no scripts, and fetches nothing. */
public final class HtmlReport {
  static final String TITLE_END = " · Isobar comparison";

  /** Settings times entries. The charts of each take some 50 kB, and a browser has limits. */
  private static final int MAX_CHARTED = 100;

  private final Findings findings;
  private final Study study;
  private final List<Metric> headlines;
  private final List<Metric> informative;

  private HtmlReport(Findings findings) {
    this.findings = findings;
    this.study = findings.study();
    this.headlines = findings.headlines();
    this.informative = findings.informative();
  }

  public static String page(Findings findings) {
    try (InputStream styles = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return new HtmlReport(findings).withStyles(new String(styles.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String withStyles(String styles) {
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    meta()
                        .attr("http-equiv", "Content-Security-Policy")
                        .withContent("default-src 'none'; style-src 'unsafe-inline'"),
                    title(study.scenario() + TITLE_END),
                    style(rawHtml(styles + SeriesStyle.styles(study.entries().size())))),
                body(
                    header(
                        p("Isobar comparison").withClass("kind"),
                        h1(study.scenario()),
                        p(
                            "Ranked by %s, over %s."
                                .formatted(findings.rankedBy().phrase(), study.replicated()))),
                    study.sweptPaths().isEmpty() ? setting(findings.rankings().get(0)) : sweep(),
                    method()))
            .withLang("en"));
  }

  private DomContent sweep() {
    boolean charted = findings.rankings().size() * study.entries().size() <= MAX_CHARTED;
    return each(
        part(
            "The sweep",
            "Means and their 95% intervals. Point at a name to pick out its line.",
            new SweepCharts(findings).draw()),
        h2("Each setting").withClass("apart"),
        charted
            ? each()
            : p("This sweep is too large to chart each setting. The CSV files hold every figure; for the charts, sweep fewer values.")
                .withClass("guide"),
        each(
            findings.rankings(),
            ranking ->
                details(
                        summary(strong(ranking.title()), span(ranking.conclusions().get(0))),
                        charted ? setting(ranking) : brief(ranking))
                    .withClass("setting")));
  }

  private DomContent brief(Ranking ranking) {
    return each(
        div(each(ranking.conclusions(), sentence -> p(sentence))).withClass("conclusions"),
        facts(ranking.rounds()),
        part(
            "Ranking",
            "Means ± their 95% intervals. All policies met the same workloads, so judge by the paired"
                + " difference: where its bar crosses the line, it may be only noise. Green marks"
                + " the best of a column, and those that cannot be told from it.",
            new RankingTables(ranking).ranked(headlines)));
  }

  private DomContent setting(Ranking ranking) {
    return each(
        brief(ranking),
        frontiers(ranking),
        part(
            "Latency distributions",
            "All replications together. Lower and further left is better. Point at a name to pick"
                + " out its line.",
            tails(ranking)),
        part(
            "Power and load over time",
            "The whole federation, sampled in the first replication. Each column shares one scale.",
            new TimelineCharts(ranking).draw()),
        part(
            "Sites",
            "The share of each site's cores that was busy, over the metered span and all"
                + " replications. The largest sites are on the left; point at a cell for its name.",
            div(new SiteHeatMap(ranking).draw()).withClass("scrolls wide")),
        part(
            "All figures",
            "Means ± their 95% intervals.",
            new RankingTables(ranking).figures(informative)));
  }

  private static DomContent facts(List<Round> rounds) {
    List<Integer> cores = rounds.get(0).siteCores();
    double jobs = Interval.of(rounds, round -> (double) (round.calls() + round.batchJobs())).mean();
    return dl(
            fact("Sites", NumberFormats.count(cores.size())),
            fact("Cores", NumberFormats.count(cores.stream().mapToLong(Integer::longValue).sum())),
            fact("Jobs a run", NumberFormats.count(Math.round(jobs))),
            fact(
                "Offered load",
                NumberFormats.percent(Interval.of(rounds, Round::offeredLoad).mean())),
            fact(
                "Metered span",
                Unit.SECONDS.format(Interval.of(rounds, Round::meteredSeconds).mean())),
            fact("Runs a policy", NumberFormats.count(rounds.size())))
        .withClass("facts");
  }

  private static DomContent fact(String name, String value) {
    return div(dt(name), dd(value));
  }

  private DomContent frontiers(Ranking ranking) {
    Stream<Metric> figures =
        findings.rankedBy() == Metric.BLOCKED
            ? Stream.of(Metric.BLOCKED, findings.latency())
            : Stream.of(findings.latency());
    return part(
        "The latency–energy frontier",
        "Down and to the left is better. No policy beats a filled dot on both counts. Whiskers are"
            + " the 95% intervals of the paired differences from "
            + ranking.reference().label()
            + ".",
        each(
            figures.map(
                metric ->
                    figure(new FrontierChart(ranking, metric).draw()).withClass("scrolls wide"))));
  }

  private DomContent tails(Ranking ranking) {
    boolean batch = findings.metrics().contains(Metric.FLOW);
    return figure(
        div(
                TailChart.draw(ranking, batch ? "Wait" : "Set-up time", RunSummary::waits),
                batch ? TailChart.draw(ranking, "Flow time", RunSummary::flows) : each())
            .withClass("pair"),
        SeriesStyle.legend(ranking.policies()));
  }

  private DomContent method() {
    return part(
        "How this was made",
        "By Isobar %s, over %s. The CSV files beside this page hold every run."
            .formatted(study.version(), study.replicated()),
        each(
            ul(each(findings.notes(), note -> li(note))),
            dl(each(
                    study.entries().stream()
                        .filter(one -> !one.label().equals(one.definition()))
                        .map(one -> each(dt(one.label()), dd(code(one.definition()))))))
                .withClass("definitions"),
            details(summary("The scenario"), pre(study.yaml()))));
  }

  private static DomContent part(String heading, String guide, DomContent content) {
    return section(h2(heading), p(guide).withClass("guide"), content);
  }
}
