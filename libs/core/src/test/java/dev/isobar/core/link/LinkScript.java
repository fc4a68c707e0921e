package dev.isobar.core.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBroker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Plays a script against the endpoints of a broker, a balancer and a node. A line that starts with
 * {@code >} is a command, and the lines under it are all that the command must cause.
 *
 * <pre>
 * connect A B       A and B learn each other's incarnations, with no transcript
 * send A B x y      A sends the messages x and y to B
 * heartbeat A       A sends the broker a heartbeat
 * deliver 2 1 1     these frames arrive in this order; a frame that is never named is lost
 * tick A 3          A ticks three times
 * restart A         A's next incarnation starts
 * </pre>
 *
 * <p>{@code #1 node.1 -> broker.2 seq=3 floor=2 ack=4 x} is frame 1, from the node's first
 * incarnation to the broker's second. The other fields are those of {@link Frame}.
 */
final class LinkScript {
  private static final Map<String, Address> SERVICES =
      Map.of("broker", Address.BROKER, "balancer", Address.balancer(0), "node", Address.node(0));

  private record Sent(Address to, Frame frame) {}

  private final Map<Address, Endpoint> endpoints = new HashMap<>();
  private final List<Sent> frames = new ArrayList<>();
  private final StringBuilder transcript = new StringBuilder();

  private LinkScript() {
    SERVICES.values().forEach(service -> start(service, 1));
  }

  static void verify(String script) {
    LinkScript run = new LinkScript();
    script.lines().filter(line -> line.startsWith(">")).forEach(run::play);
    assertThat(run.transcript.toString()).isEqualTo(script);
  }

  private void play(String line) {
    print(line);
    List<String> words = List.of(line.split(" ", -1));
    List<String> arguments = words.subList(2, words.size());
    if (words.get(1).equals("deliver")) {
      arguments.forEach(number -> deliver(frames.get(Integer.parseInt(number) - 1)));
      return;
    }
    Endpoint subject = endpoints.get(SERVICES.get(arguments.get(0)));
    switch (words.get(1)) {
      case "connect" -> connect(subject, endpoints.get(SERVICES.get(arguments.get(1))));
      case "send" ->
          arguments.stream()
              .skip(2)
              .forEach(text -> subject.send(SERVICES.get(arguments.get(1)), Peer.message(text)));
      case "heartbeat" -> subject.send(Address.BROKER, Peer.HEARTBEAT);
      case "tick" -> Peer.tick(subject, Integer.parseInt(arguments.get(1)));
      case "restart" -> start(subject.self(), subject.incarnation() + 1);
      default -> throw new IllegalArgumentException(line);
    }
  }

  private void start(Address self, long incarnation) {
    endpoints.put(
        self,
        Peer.start(
            self,
            incarnation,
            this::transmit,
            (from, message) -> print(name(self) + " " + describeReceipt(from, message))));
  }

  private void connect(Endpoint one, Endpoint other) {
    int length = transcript.length();
    Peer.introduce(one, other);
    transcript.setLength(length);
  }

  private void deliver(Sent sent) {
    endpoints.get(sent.to()).receive(sent.frame());
  }

  private void transmit(Address to, Frame frame) {
    frames.add(new Sent(to, frame));
    print(
        String.format(
            Locale.ROOT,
            "#%d %s.%d -> %s.%s%s floor=%d ack=%d%s",
            frames.size(),
            name(frame.from()),
            frame.incarnation(),
            name(to),
            frame.toIncarnation() == 0 ? "?" : frame.toIncarnation(),
            frame.sequence() == 0 ? "" : " seq=" + frame.sequence(),
            frame.floor(),
            frame.acknowledged(),
            frame.message() == null ? "" : " " + describe(frame.message())));
  }

  private static String describeReceipt(Address from, Message message) {
    return message instanceof Message.LinkChanged link
        ? "sees " + name(from) + (link.up() ? " up" : " down")
        : "gets " + describe(message);
  }

  private static String describe(Message message) {
    return message instanceof ToBroker.Remark remark
        ? remark.text()
        : message.getClass().getSimpleName();
  }

  private static String name(Address service) {
    return service.role().name().toLowerCase(Locale.ROOT);
  }

  private void print(String line) {
    transcript.append(line).append('\n');
  }
}
