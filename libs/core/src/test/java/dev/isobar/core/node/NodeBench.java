package dev.isobar.core.node;

import dev.isobar.core.Bench;
import dev.isobar.core.Bench.Sent;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.ReportChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The node of site 0 in a ring of four, whose test plays every other service. Times are in seconds.
 * A server draws 10 W asleep, 100 W idle and 5 W more for each busy core, and wakes in 30 s. A
 * core-second costs 2, a migration takes 3 s, and reports are at least 1 s apart.
 */
final class NodeBench implements ReportChannel {
  static final Address BALANCER = Address.balancer(0);
  static final Address OTHER_BALANCER = Address.balancer(1);
  static final Address OTHER_NODE = Address.node(1);

  final Node node;
  final List<LoadReport> published = new ArrayList<>();

  private final Bench bench = new Bench(Address.node(0));
  private final List<Sent> sent = new ArrayList<>();
  private long serials;

  NodeBench(Site site) {
    this(site, null);
  }

  NodeBench(Site site, TaskRunner runner) {
    this(site, runner, Span.WHOLE_RUN);
  }

  NodeBench(Site site, TaskRunner runner, Span measure) {
    List<Site> sites = List.of(site, Site.of("b", 1, 9), Site.of("c", 1, 9), Site.of("d", 1, 9));
    Rules rules = new Rules(Time.SECOND, 3 * Time.SECOND, 0, 5, Overflow.NONE, measure);
    node = new Node(new Federation(sites, Network.uniform(4, 0), rules), bench, this, runner);
    node.start();
  }

  static Site site(int servers, int cores) {
    return site(servers, cores, 1, QueueDiscipline.FCFS, SiteLimits.NONE);
  }

  static Site site(int servers, int cores, double speed, QueueDiscipline queue, SiteLimits limits) {
    PowerModel.Level none = PowerModel.Level.NONE;
    PowerModel power =
        new PowerModel(
            none, new PowerModel.Level(10, 90), none, none, 5, 30 * Time.SECOND, 200, List.of());
    Tariff tariff = new Tariff(2, HourlySeries.ZERO, HourlySeries.ZERO);
    return new Site(
        "a", servers, 1, cores, speed, 0, queue, false, power, tariff, limits, List.of());
  }

  static Job.Builder batch(double duration, int cores) {
    return Job.builder().duration(duration).cores(cores);
  }

  static Job.Builder call(double duration, double cores) {
    return Job.builder().kind(JobKind.VOIP).duration(duration).cores(cores);
  }

  /** A ticket for a new job, whose end the policy of site 1 wants to hear of. */
  Ticket ticket(Job.Builder job) {
    FencingToken token = new FencingToken(++serials, 1, 0);
    return new Ticket(token, job.build("job" + serials), 0, Progress.NONE, List.of(), 1, false);
  }

  Ticket place(Job.Builder job) {
    return place(ticket(job));
  }

  Ticket place(Ticket ticket) {
    receive(BALANCER, new ToNode.Place(ticket, false, false));
    return ticket;
  }

  void stop(Ticket ticket) {
    receive(Address.BROKER, new Message.Stop(ticket.stamp()));
  }

  void move(Ticket ticket) {
    receive(BALANCER, new ToNode.Move(ticket.stamp().serial(), 1, null));
  }

  void drain() {
    receive(Address.BROKER, new ToNode.Drain(true));
  }

  void keepAwake(int servers) {
    receive(BALANCER, new ToNode.Controls(Peers.NONE, false, false, true, servers, Map.of()));
  }

  void receive(Address from, Message message) {
    node.receive(from, message);
    sent.addAll(bench.takeAll());
  }

  void advanceTo(double seconds) {
    bench.advanceTo(Time.ofSeconds(seconds));
  }

  /** All messages of this type so far. */
  <M extends Message> List<M> sent(Class<M> type) {
    return envelopes(type).map(Sent::message).map(type::cast).toList();
  }

  List<Address> receiversOf(Class<? extends Message> type) {
    return envelopes(type).map(Sent::to).toList();
  }

  /** When the node reported the job running, or -1. */
  double startOf(Ticket ticket) {
    return sent(ToBroker.Progressed.class).stream()
        .filter(report -> report.stamp().equals(ticket.stamp()))
        .filter(report -> report.state() == JobState.RUNNING)
        .mapToDouble(report -> Time.toSeconds(report.at()))
        .findFirst()
        .orElse(-1);
  }

  ToBroker.Ended endOf(Ticket ticket) {
    return sent(ToBroker.Ended.class).stream()
        .filter(report -> report.stamp().equals(ticket.stamp()))
        .findFirst()
        .orElseThrow();
  }

  private Stream<Sent> envelopes(Class<? extends Message> type) {
    sent.addAll(bench.takeAll());
    return sent.stream().filter(one -> type.isInstance(one.message()));
  }

  @Override
  public void publish(LoadReport report, Peers audience) {
    published.add(report);
  }

  @Override
  public void catchUp(Peers peers) {}

  @Override
  public LoadReport read(int site) {
    return null;
  }
}
