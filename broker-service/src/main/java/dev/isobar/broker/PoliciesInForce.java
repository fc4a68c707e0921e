package dev.isobar.broker;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.ledger.Ledger;
import dev.isobar.client.PolicyFault;
import dev.isobar.client.PolicyResponse;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.PolicyWait;
import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.wire.FaultReport;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes the federation's policies, and sets aside one that cannot run. The ledger keeps what was
 * chosen, and the next broker tries it again. Only {@link #check} may be called from other threads.
 */
final class PoliciesInForce {
  private static final Logger LOG = LoggerFactory.getLogger(PoliciesInForce.class);
  private static final PolicyChoice STAND_IN = PolicyChoice.of("local");
  private static final long FAILURE_SHOWN_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final FederationConfig config;
  private final RemoteEndpoints endpoints;
  private final Broker broker;
  private final Ledger ledger;
  private PolicyPair pair;
  private ChosenPolicies chosen;
  private volatile @Nullable PolicyFault setAside;
  private @Nullable PolicyFault lastFailure;
  private long lastFailureNanos;

  /** The broker has {@code stored} in force. */
  PoliciesInForce(
      FederationConfig config,
      RemoteEndpoints endpoints,
      Broker broker,
      Ledger ledger,
      PolicyPair stored) {
    this.config = config;
    this.endpoints = endpoints;
    this.broker = broker;
    this.ledger = ledger;
    this.pair = stored;
    this.chosen = check(new PolicyPair(STAND_IN, null));
  }

  /** Puts as much of a pair in force as this broker has the plugins and the settings for. */
  void start(PolicyPair wanted, long now) {
    PolicyFault placing = faultOf(new PolicyPair(wanted.policy(), null), wanted.policy(), now);
    PolicyChoice power = wanted.powerPolicy();
    PolicyFault powering =
        power == null ? null : faultOf(new PolicyPair(STAND_IN, power), power, now);
    PolicyPair usable =
        new PolicyPair(
            placing == null ? wanted.policy() : STAND_IN, powering == null ? power : null);
    change(usable, check(usable), true);
    PolicyFault fault = placing == null ? powering : placing;
    if (fault != null) {
      noteSetAside(wanted, fault);
    }
  }

  /** Throws {@link InvalidField} for an unknown name or a bad parameter. */
  ChosenPolicies check(PolicyPair wanted) {
    ChosenPolicies checked = config.catalog().choose(wanted, config.federation());
    endpoints.check(wanted.policy());
    return checked;
  }

  /** Unless {@code atOnce}, the old policies go on until the servers that sleep have woken. */
  void change(PolicyPair next, ChosenPolicies checked, boolean atOnce) {
    putInForce(next, checked, atOnce);
    if (setAside != null) {
      setAside = null;
      ledger.save(ledger.metadata().orElseThrow().withSetAside(null));
    }
  }

  /** A report on a policy that has been replaced meanwhile is ignored. */
  void failed(FaultReport report) {
    PolicyFault fault = report.fault();
    if (report.broken() && broker.policyWait() != null) {
      // Only the outgoing policies run, so the new ones are the ones to stand in.
      broker.endPolicyWait();
      return;
    }
    boolean placing = fault.policy().equals(chosen.policyName());
    if (!placing && !fault.policy().equals(chosen.powerPolicyName())) {
      return;
    }
    PolicyPair next =
        placing
            ? new PolicyPair(STAND_IN, pair.powerPolicy())
            : new PolicyPair(pair.policy(), null);
    if (!report.broken() || next.equals(pair)) {
      lastFailure = fault;
      lastFailureNanos = System.nanoTime();
      return;
    }
    PolicyPair wanted = requireNonNullElse(ledger.metadata().orElseThrow().setAside(), pair);
    putInForce(next, check(next), true);
    noteSetAside(wanted, fault);
  }

  PolicyPair pair() {
    return pair;
  }

  ChosenPolicies chosen() {
    return chosen;
  }

  boolean anySetAside() {
    return setAside != null;
  }

  PolicyResponse view() {
    PolicyWait wait = broker.policyWait();
    PolicyChoice power = pair.powerPolicy();
    return new PolicyResponse(
        chosen.policyName(),
        chosen.powerPolicyName(),
        power != null,
        pair.policy().parameters(),
        power == null ? Map.of() : power.parameters(),
        setAside,
        System.nanoTime() - lastFailureNanos < FAILURE_SHOWN_NANOS ? lastFailure : null,
        wait == null
            ? null
            : new PolicyResponse.Waiting(
                wait.policies().policy().name(), Time.toSeconds(wait.until())));
  }

  private void putInForce(PolicyPair next, ChosenPolicies checked, boolean atOnce) {
    chosen = checked;
    lastFailure = null;
    if (!next.equals(pair)) {
      pair = next;
      if (atOnce) {
        broker.changePolicies(next);
      } else {
        broker.changePoliciesOnceAwake(next);
      }
    } else if (atOnce && broker.policyWait() != null) {
      broker.endPolicyWait();
    }
  }

  private void noteSetAside(PolicyPair wanted, PolicyFault fault) {
    setAside = fault;
    ledger.save(ledger.metadata().orElseThrow().withSetAside(wanted));
    LOG.error(
        "{}. It is set aside, and {} with {} is in force; PUT /api/v1/policy chooses another",
        fault.reason(),
        chosen.policyName(),
        chosen.powerPolicyName());
  }

  private @Nullable PolicyFault faultOf(PolicyPair alone, PolicyChoice tried, long now) {
    try {
      check(alone);
      return null;
    } catch (RuntimeException | LinkageError e) {
      boolean installed =
          Stream.concat(
                  config.catalog().policies().stream(), config.catalog().powerPolicies().stream())
              .anyMatch(provider -> provider.name().equalsIgnoreCase(tried.name()));
      String why = installed ? e.getMessage() : "no plugin provides it now";
      return new PolicyFault(
          tried.name(),
          null,
          Time.toSeconds(now),
          "policy " + tried.name() + " was chosen over REST, but " + why);
    }
  }
}
