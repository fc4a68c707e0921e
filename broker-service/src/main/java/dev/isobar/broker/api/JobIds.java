package dev.isobar.broker.api;

import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.core.model.InvalidField;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Makes, checks and looks up the ids of jobs. */
final class JobIds {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final long VERSION_7 = 0x7000;
  private static final AtomicLong COUNT = new AtomicLong();

  private JobIds() {}

  /** A version 7 UUID. It starts with the time, so the ledger's index grows at its end. */
  static String generate() {
    long high = System.currentTimeMillis() << 16 | VERSION_7 | (COUNT.getAndIncrement() & 0xfff);
    long low = Long.MIN_VALUE | RANDOM.nextLong() >>> 2;
    return new UUID(high, low).toString();
  }

  /** Looks up an id from a request's path, or throws a 404. */
  static StoredJob find(String id, Function<String, Optional<StoredJob>> lookUp) {
    return lookUp
        .apply(StrictJson.requireStorable("id", id))
        .orElseThrow(
            () ->
                new ResponseStatusException(
                    HttpStatus.NOT_FOUND,
                    "no job has the id '" + id + "', or it ended too long ago"));
  }

  /** Any other text will do, if it is percent-encoded in a path. */
  static void check(String id) {
    InvalidField.require(
        !id.equals(".") && !id.equals(".."),
        "id",
        "cannot be '.' or '..', which a URL cannot hold");
  }
}
