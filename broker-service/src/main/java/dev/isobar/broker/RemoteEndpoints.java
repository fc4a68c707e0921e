package dev.isobar.broker;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyChoice;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The endpoints that the policy {@code remote} may be given over REST. Otherwise whoever can change
 * the policy could make the balancers post to any address. No name is ever looked up here.
 */
final class RemoteEndpoints {
  private static final String POLICY = "remote";
  private static final String PARAMETER = "url";
  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(localhost|127(\\." + OCTET + "){3}|\\[::1])(:[0-9]+)?([/?].*)?");
  private static final Pattern WITHOUT_PATH = Pattern.compile("https?://[^/]+/?");

  private final @Nullable String inScenario;
  private final List<String> listed;
  private final boolean loopback;

  RemoteEndpoints(PolicyChoice scenarioPolicy, List<String> listed, boolean loopback) {
    this.inScenario = urlOf(scenarioPolicy);
    this.listed = listed;
    this.loopback = loopback;
  }

  /** Throws {@link InvalidField} if the policy is {@code remote} with any other endpoint. */
  void check(PolicyChoice policy) {
    String url = urlOf(policy);
    InvalidField.require(
        url == null
            || url.equals(inScenario)
            || listed.stream().anyMatch(entry -> covers(entry, url))
            || (loopback && LOOPBACK.matcher(url).matches()),
        "policy." + PARAMETER,
        "must be the scenario's own endpoint, "
            + (loopback ? "one on loopback, " : "")
            + "or one that ISOBAR_REMOTE_ENDPOINTS lists");
  }

  private static boolean covers(String entry, String url) {
    return WITHOUT_PATH.matcher(entry).matches()
        ? (url + "/").startsWith(entry.endsWith("/") ? entry : entry + "/")
        : url.equals(entry);
  }

  private static @Nullable String urlOf(PolicyChoice policy) {
    return policy.name().equalsIgnoreCase(POLICY)
        ? policy.parameters().getOrDefault(PARAMETER, "").strip()
        : null;
  }
}
