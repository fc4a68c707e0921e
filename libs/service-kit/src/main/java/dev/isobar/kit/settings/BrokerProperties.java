package dev.isobar.kit.settings;

import dev.isobar.client.ModelClock;
import dev.isobar.client.Secret;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the broker.
 *
 * @param data the folder of the SQLite ledger
 * @param databaseUrl the JDBC URL of a PostgreSQL ledger, used instead; it may hold a password
 * @param speed seconds of model time in a second
 * @param countdown how long model time stands at 0 in a new ledger, so that the sites can join
 * @param token the bearer token of the public API
 * @param publishedOnLoopback a promise that a container's port is published on loopback only
 * @param hosts the broker's own host names besides loopback's, when it has no token
 * @param retention how long a finished job is kept, in wall time
 * @param window how many batch jobs of one home are open, and so in memory, at a time
 * @param maxBacklog how many batch jobs may wait on disk
 * @param maxCalls how many calls may be unfinished
 * @param remoteEndpoints the URLs that {@code remote} may be given over REST; one with no path
 *     allows any
 * @param sameSiteOrder a promise that the scenario begins with the sites of a ledger of format 1
 */
@ConfigurationProperties(Setting.PREFIX)
public record BrokerProperties(
    @DefaultValue("isobar-data") String data,
    @Nullable Secret databaseUrl,
    @Nullable String databaseUser,
    @Nullable Secret databasePassword,
    @Nullable String databasePasswordFile,
    @DefaultValue("1") double speed,
    @DefaultValue("0s") String countdown,
    @Nullable Secret token,
    @Nullable String tokenFile,
    boolean publishedOnLoopback,
    @DefaultValue List<String> hosts,
    @DefaultValue("24h") String retention,
    @Nullable Integer window,
    @DefaultValue("2000000") int maxBacklog,
    @Nullable Integer maxCalls,
    @DefaultValue List<String> remoteEndpoints,
    boolean sameSiteOrder) {
  private static final Setting COUNTDOWN = new Setting("countdown");
  private static final Setting RETENTION = new Setting("retention");
  private static final int MAX_COUNT = 1_000_000_000;
  private static final int OPEN_JOBS_IN_ALL = 30_000;
  private static final int WINDOW_PER_CORE = 4;
  private static final int MIN_DEFAULT_CALLS = 50_000;

  /** Twice as many calls of the default size as the cores can carry. */
  private static final int CALLS_PER_CORE = 40;

  public BrokerProperties {
    new Setting("data").require(!data.isBlank(), "must name a folder");
    new Setting("speed").requireBetween(speed, ModelClock.MIN_SPEED, ModelClock.MAX_SPEED);
    new Setting("window").requireBetween(window, 1, MAX_COUNT);
    new Setting("max-backlog").requireBetween(maxBacklog, 1, MAX_COUNT);
    new Setting("max-calls").requireBetween(maxCalls, 1, MAX_COUNT);
    COUNTDOWN.time(countdown);
    RETENTION.time(retention);
    remoteEndpoints.forEach(
        url ->
            new Setting("remote-endpoints")
                .require(
                    url.matches("https?://[^/?#@\\s]+(/\\S*)?"),
                    "must list URLs such as http://agent:9000/place"));
  }

  public Duration countdownTime() {
    return COUNTDOWN.time(countdown);
  }

  public Duration retentionTime() {
    return RETENTION.time(retention);
  }

  public Optional<Secret> apiToken() {
    return new Setting("token").token(token, tokenFile);
  }

  public Optional<Secret> password() {
    return new Setting("database-password").secret(databasePassword, databasePasswordFile);
  }

  public int windowFor(Federation federation) {
    long largest = federation.sites().stream().mapToInt(Site::cores).max().orElseThrow();
    return orElse(
        window, Math.max(WINDOW_PER_CORE * largest, OPEN_JOBS_IN_ALL / federation.size()));
  }

  public int maxCallsFor(Federation federation) {
    long cores = federation.sites().stream().mapToLong(Site::cores).sum();
    return orElse(maxCalls, Math.max(MIN_DEFAULT_CALLS, CALLS_PER_CORE * cores));
  }

  private static int orElse(@Nullable Integer given, long usual) {
    return given != null ? given : (int) Math.min(MAX_COUNT, usual);
  }
}
