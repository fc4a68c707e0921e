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

  private static final String MARKS =
      "Bold marks a column's best among the entries that meet the goals, and ✗ a missed goal.";

  private final Findings findings;
  private final Study study;
  private final boolean besideFiles;

  private HtmlReport(Findings findings, boolean besideFiles) {
    this.besideFiles = besideFiles;
    this.findings = findings;
    this.study = findings.study();
  }

  /** For a folder that has the CSV files too. */
  public static String page(Findings findings) {
    return new HtmlReport(findings, true).page();
  }

  public static String pageAlone(Findings findings) {
    return new HtmlReport(findings, false).page();
  }

  private String page() {
    try (InputStream styles = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
      return withStyles(new String(styles.readAllBytes(), UTF_8));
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
                                .formatted(findings.rankedBy().phrase(), study.replicated())),
                        p(findings.criteria().sentence())),
                    conclusions(findings.overall()),
                    study.sweptPaths().isEmpty() ? setting(findings.rankings().get(0)) : sweep(),
                    method()))
            .withLang("en"));
  }

  private DomContent sweep() {
    List<Ranking> rankings = findings.sortedRankings();
    boolean charted = rankings.size() * study.entries().size() <= MAX_CHARTED;
    return each(
        part(
            "The sweep",
            "Means and their 95% intervals. A hollow point misses a goal.",
            new SweepCharts(findings).draw()),
        part(
            "All settings",
            "Means, and their 95% intervals below. " + MARKS,
            new RankingTables(findings.overall())
                .acrossSettings(
                    rankings.stream().flatMap(ranking -> ranking.policies().stream()).toList())),
        h2("Each setting").withClass("apart"),
        charted
            ? each()
            : p("This sweep is too large to chart each setting. The CSV files hold every figure; for the charts, sweep fewer values.")
                .withClass("guide"),
        each(
            rankings,
            ranking ->
                details(
                        summary(strong(ranking.title()), span(ranking.conclusions().get(0))),
                        conclusions(ranking),
                        charted ? setting(ranking) : each(ranked(ranking), floors(ranking)))
                    .withClass("setting")));
  }

  private static DomContent conclusions(Ranking ranking) {
    return div(each(ranking.conclusions(), sentence -> p(sentence)))
        .withClass(ranking.best().isPresent() ? "conclusions" : "conclusions unanswered");
  }

  private static DomContent ranked(Ranking ranking) {
    return part(
        "Ranking",
        "Means, and their 95% intervals below. All policies met the same workloads, so judge by the"
            + " paired difference, whose interval is corrected for the number of comparisons. "
            + MARKS,
        new RankingTables(ranking).ranked());
  }

  private DomContent floors(Ranking ranking) {
    List<Metric> metrics =
        findings.figures().floored().stream()
            .flatMap(one -> Stream.of(one.figure(), one.floor(), one.above()))
            .toList();
    return part(
        "The floor",
        "The least that each entry's completed jobs could have used, and how far above that it is."
            + " An entry that serves less has a lower floor.",
        new RankingTables(ranking).figures(metrics));
  }

  private DomContent setting(Ranking ranking) {
    return each(
        facts(ranking.rounds()),
        ranking.metric() == Metric.SERVERS
            ? each()
            : part(
                ranking.metric().title(),
                "Means, with a line for the 95% interval. A hollow bar misses a goal.",
                new RankingChart(ranking).draw()),
        ranked(ranking),
        floors(ranking),
        frontiers(ranking),
        part(
            "Latency distributions",
            "All seeds together. Lower and further left is better; an entry with no line kept next to no job waiting.",
            tails(ranking)),
        part(
            "Power and load over time",
            "The whole federation, on the first seed. Each column shares one scale.",
            new TimelineCharts(ranking).draw()),
        part(
            "Sites",
            "How busy each site was, over the metered span and all seeds. The largest sites are on"
                + " the left; point at a cell for its name.",
            new SiteHeatMap(ranking).draw()),
        part(
            "All figures",
            "Means, and their 95% intervals below.",
            new RankingTables(ranking).figures(findings.figures().informative())));
  }

  private static DomContent facts(List<Round> rounds) {
    List<Integer> cores = rounds.get(0).siteCores();
    List<RunSummary> runs = rounds.stream().map(round -> round.runs().get(0)).toList();
    double jobs = Interval.of(runs, run -> (double) run.jobs()).mean();
    return dl(
            fact("Sites", NumberFormats.count(cores.size())),
            fact("Cores", NumberFormats.count(cores.stream().mapToLong(Integer::longValue).sum())),
            fact("Jobs a run", NumberFormats.count(Math.round(jobs))),
            fact(
                "Offered load",
                NumberFormats.percent(Interval.of(runs, RunSummary::offeredLoad).mean())),
            fact("Runs a policy", NumberFormats.count(rounds.size())))
        .withClass("facts");
  }

  private static DomContent fact(String name, String value) {
    return div(dt(name), dd(value));
  }

  /** What the work used, which is energy unless carbon or cost ranks, against what it got. */
  private DomContent frontiers(Ranking ranking) {
    Metric ranked = ranking.metric();
    Metric used = ranked == Metric.CARBON || ranked == Metric.COST ? ranked : Metric.ENERGY;
    List<Metric> service =
        Stream.of(ranked, findings.figures().latency(), Metric.BATCH_WAIT, Metric.LOST)
            .filter(metric -> metric != used && metric != Metric.SERVERS)
            .filter(findings.figures()::varies)
            .distinct()
            .limit(2)
            .toList();
    if (service.isEmpty() || ranking.policies().size() == 1) {
      return each();
    }
    return part(
        "The frontier",
        "The dashed line joins the entries that meet the goals and that no other such entry beats"
            + " on both counts. A hollow ring misses a goal.",
        figure(
            div(each(service, metric -> new FrontierChart(ranking, used, metric).draw()))
                .withClass("pair"),
            SeriesStyle.legend(ranking.policies())));
  }

  private DomContent tails(Ranking ranking) {
    List<Metric> available = findings.figures().available();
    boolean batch = available.contains(Metric.BATCH_WAIT);
    return figure(
        div(
                batch ? TailChart.draw(ranking, "Batch wait", RunSummary::batchWaits) : each(),
                available.contains(Metric.SETUP)
                    ? TailChart.draw(ranking, "Set-up time", RunSummary::setups)
                    : TailChart.draw(ranking, "Flow time", RunSummary::flows))
            .withClass("pair"),
        SeriesStyle.legend(ranking.policies()));
  }

  private DomContent method() {
    return part(
        "How this was made",
        "By Isobar %s, over %s.%s"
            .formatted(
                study.version(),
                study.replicated(),
                besideFiles ? " The CSV files beside this page hold every run." : ""),
        each(
            ul(each(findings.notes(), note -> li(note))),
            dl(each(
                    study.entries().stream()
                        .filter(one -> !one.label().equals(one.definition()))
                        .map(one -> each(dt(one.label()), dd(code(one.definition()))))))
                .withClass("definitions"),
            study.yaml().isEmpty() ? each() : details(summary("The scenario"), pre(study.yaml()))));
  }

  private static DomContent part(String heading, String guide, DomContent content) {
    return section(h2(heading), p(guide).withClass("guide"), content);
  }
}
