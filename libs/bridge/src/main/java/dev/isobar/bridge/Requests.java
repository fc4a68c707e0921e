package dev.isobar.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.model.BadInput;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers each request with one frame. Steps are binary, and all else is JSON. The codes are those
 * of {@code python/src/isobar/_jvm.py}, which ships with this class in one wheel.
 */
final class Requests {
  /** By code. The body of each from {@code OPEN} on starts with the environments' number. */
  enum Operation {
    SIMULATE,
    COMPARE,
    OPEN,
    RESET,
    STEP,
    RESULT,
    CLOSE
  }

  /** By code. The body of the last two is a message. */
  enum Status {
    OK,
    BAD_INPUT,
    FAILED
  }

  private static final Operation[] OPERATIONS = Operation.values();

  private final Map<Integer, Environments> open = new HashMap<>();

  Pipe.Frame answer(Pipe.Frame request) {
    try {
      return new Pipe.Frame(Status.OK.ordinal(), run(OPERATIONS[request.code()], request.body()));
    } catch (BadInput e) {
      return failure(Status.BAD_INPUT, String.valueOf(e.getMessage()));
    } catch (PolicyFailure e) {
      Throwable cause = e.getCause();
      boolean threw = cause != null && !(cause instanceof BadInput);
      return failure(
          Status.FAILED, e.getMessage() + (threw ? "\n" + trace(requireNonNull(cause)) : ""));
    } catch (IOException | RuntimeException e) {
      return failure(Status.FAILED, trace(e));
    }
  }

  private ByteBuffer run(Operation operation, ByteBuffer body) throws IOException {
    return switch (operation) {
      case SIMULATE -> json(parse(body, SimulateRequest.class).run());
      case COMPARE -> json(parse(body, CompareRequest.class).run());
      case OPEN -> {
        int number = body.getInt();
        Environments opened = new Environments(parse(body, Environments.Request.class));
        open.put(number, opened);
        yield json(opened.description());
      }
      case RESET -> environments(body).reset(body);
      case STEP -> environments(body).step(body);
      case RESULT -> json(environments(body).result(body.getInt()));
      case CLOSE -> {
        requireNonNull(open.remove(body.getInt())).close();
        yield ByteBuffer.allocate(0);
      }
    };
  }

  private Environments environments(ByteBuffer body) {
    return requireNonNull(open.get(body.getInt()));
  }

  private static <T> T parse(ByteBuffer body, Class<T> type) {
    return Json.mapper().readValue(UTF_8.decode(body).toString(), type);
  }

  private static ByteBuffer json(Object value) {
    return ByteBuffer.wrap(Json.mapper().writeValueAsBytes(value));
  }

  private static Pipe.Frame failure(Status status, String message) {
    return new Pipe.Frame(status.ordinal(), UTF_8.encode(message));
  }

  private static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
