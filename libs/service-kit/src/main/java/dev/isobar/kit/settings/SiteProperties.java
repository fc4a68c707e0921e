package dev.isobar.kit.settings;

import dev.isobar.client.HttpCaller;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of a node or a balancer.
 *
 * @param site the name of its site
 * @param brokerUrl the broker, or the broker and its standby
 * @param url how other services reach it; where it listens if this is not set
 * @param tasks for a node, jars with tasks
 * @param grace how long calls may run on after SIGTERM, in wall time
 * @param policyTimeout for a balancer, the wall time after which a policy counts as hung
 */
@ConfigurationProperties(Setting.PREFIX)
public record SiteProperties(
    @Nullable String site,
    @DefaultValue List<String> brokerUrl,
    @Nullable String url,
    @DefaultValue List<String> tasks,
    @DefaultValue("20s") String grace,
    @DefaultValue("5s") String policyTimeout) {

  private static final Setting GRACE = new Setting("grace");
  private static final Setting POLICY_TIMEOUT = new Setting("policy-timeout");

  public SiteProperties {
    GRACE.time(grace);
    POLICY_TIMEOUT.require(
        POLICY_TIMEOUT.time(policyTimeout).toSeconds() >= 1, "must be at least 1s");
  }

  public Duration graceTime() {
    return GRACE.time(grace);
  }

  public int siteIn(FederationConfig config) {
    Setting setting = new Setting("site");
    if (site == null) {
      throw setting.invalid("must be set");
    }
    return config.site(setting.name(), site);
  }

  public List<URI> brokers() {
    Setting setting = new Setting("broker-url");
    List<URI> brokers =
        brokerUrl.stream()
            .filter(text -> !text.isEmpty())
            .map(text -> HttpCaller.baseUrl(setting.name(), text))
            .toList();
    setting.require(!brokers.isEmpty(), "must be set");
    return brokers;
  }

  /** Null if other services can use the address that it listens on. */
  public @Nullable URI advertisedUrl(ListenAddress address) {
    Setting setting = new Setting("url");
    setting.require(
        url != null || !address.isEveryAddress(),
        "must say how other services reach this one, since it listens on every address");
    return givenUrl();
  }

  /** A broker reads this one too: it is where its standby relays requests to. */
  public @Nullable URI givenUrl() {
    return url == null ? null : HttpCaller.baseUrl(new Setting("url").name(), url);
  }

  public Duration policyTimeoutTime() {
    return POLICY_TIMEOUT.time(policyTimeout);
  }

  public List<Path> taskJars() {
    return Setting.paths(tasks);
  }
}
