package dev.isobar.kit.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.client.ModelClock;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider;
import dev.isobar.kit.host.FrameBatch;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WireFormatTest {
  public record Bid(double price, List<Integer> sites) implements PolicyMessage {
    public boolean isFree() {
      return price == 0;
    }
  }

  public record Undeclared(String text) implements PolicyMessage {}

  private static final class Bidding implements PolicyProvider<Provider.NoParameters> {
    @Override
    public String name() {
      return "bidding";
    }

    @Override
    public String summary() {
      return "Sends bids.";
    }

    @Override
    public NoParameters defaults() {
      return new NoParameters();
    }

    @Override
    public Policy create(PolicyContext context, NoParameters parameters) {
      return jobs -> {};
    }

    @Override
    public List<Class<? extends PolicyMessage>> messageTypes() {
      return List.of(Bid.class);
    }
  }

  private static final WireFormat FORMAT =
      new WireFormat(PolicyCatalog.installed().with(new Bidding()));

  static Stream<Class<?>> messages() {
    return WireFormat.messageTypes();
  }

  @ParameterizedTest
  @MethodSource("messages")
  void everyMessageArrivesAsItWasSent(Class<?> type) throws Exception {
    FrameBatch batch = parcelOf((Message) example(type, new AtomicInteger()));
    assertThat(FORMAT.read(FORMAT.write(batch), FrameBatch.class)).isEqualTo(batch);
  }

  static Stream<Class<?>> policyMessages() {
    return PolicyCatalog.installed().policies().stream()
        .flatMap(policy -> policy.messageTypes().stream());
  }

  @ParameterizedTest
  @MethodSource("policyMessages")
  void everyMessageThatAPolicyDeclaresArrivesAsItWasSent(Class<?> type) throws Exception {
    PolicyMessage message = (PolicyMessage) example(type, new AtomicInteger());
    FrameBatch batch = parcelOf(new ToBalancer.PolicyMail(0, message));
    assertThat(FORMAT.read(FORMAT.write(batch), FrameBatch.class)).isEqualTo(batch);
  }

  @Test
  void aClassThatNoPolicyDeclaresIsNotDecoded() {
    byte[] bytes = FORMAT.write(parcelOf(new ToBalancer.PolicyMail(0, new Undeclared("x"))));
    assertThatThrownBy(() -> FORMAT.read(bytes, FrameBatch.class))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("Undeclared");
  }

  private static FrameBatch parcelOf(Message message) {
    Frame frame = new Frame(Address.node(1), 2, 3, 4, 5, 6, message);
    return new FrameBatch(
        new ModelClock(7, 8, 0.1),
        Address.BROKER,
        URI.create("http://127.0.0.1:1"),
        10,
        List.of(new FrameBatch.Sent(9, frame)));
  }

  /** A value whose numbers all differ, so that two swapped components would show. */
  private static Object example(Type type, AtomicInteger count) throws Exception {
    int next = count.incrementAndGet();
    if (type instanceof ParameterizedType generic) {
      Type[] of = generic.getActualTypeArguments();
      if (generic.getRawType() == Set.class) {
        return Set.of(example(of[0], count));
      }
      return of.length == 1
          ? List.of(example(of[0], count))
          : Map.of(example(of[0], count), example(of[1], count));
    }
    Class<?> raw = (Class<?>) type;
    if (raw.isRecord()) {
      List<Object> values = new ArrayList<>();
      for (RecordComponent component : raw.getRecordComponents()) {
        values.add(example(component.getGenericType(), count));
      }
      return raw.getConstructor(
              Arrays.stream(raw.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new))
          .newInstance(values.toArray());
    }
    if (raw.isEnum()) {
      return raw.getEnumConstants()[next % raw.getEnumConstants().length];
    }
    return switch (raw.getSimpleName()) {
      case "int", "Integer" -> Integer.valueOf(next);
      case "long", "Long" -> Long.valueOf(next);
      case "double", "Double" -> Double.valueOf(next / 3.0);
      case "boolean" -> Boolean.valueOf(next % 2 == 0);
      case "String" -> "\"é😀\n" + next;
      case "PolicyMessage" -> new Bid(Double.POSITIVE_INFINITY, List.of(next));
      default -> throw new AssertionError("no example of " + raw);
    };
  }
}
