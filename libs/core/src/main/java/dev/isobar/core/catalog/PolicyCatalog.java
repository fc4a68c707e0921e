package dev.isobar.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Spelling;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.policy.PowerPolicy;
import dev.isobar.core.policy.PowerPolicyProvider;
import dev.isobar.core.policy.Provider;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;

/** The policies that can be chosen. */
public final class PolicyCatalog {
  private static final String DEFAULT_POWER_POLICY = "always-on";

  private final Map<String, PolicyProvider<?>> policies = new LinkedHashMap<>();
  private final Map<String, PowerPolicyProvider<?>> powerPolicies = new LinkedHashMap<>();

  private PolicyCatalog() {}

  /** Those on Isobar's own class path. */
  public static PolicyCatalog installed() {
    return load(requireNonNull(PolicyCatalog.class.getClassLoader()));
  }

  /** The installed ones, and those of these jars. */
  public static PolicyCatalog withPlugins(List<Path> jars) {
    PolicyCatalog installed = installed();
    if (jars.isEmpty()) {
      return installed;
    }
    try {
      URL[] urls = new URL[jars.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
      PolicyCatalog all = load(new URLClassLoader(urls, PolicyCatalog.class.getClassLoader()));
      if (all.size() == installed.size()) {
        throw new BadInput(
            "found no policy in "
                + jars
                + ": a plugin is a jar that lists its provider in META-INF/services/"
                + PolicyProvider.class.getName());
      }
      return all;
    } catch (MalformedURLException | ServiceConfigurationError | LinkageError e) {
      throw new BadInput("cannot load the policies of " + jars + ": " + e.getMessage(), e);
    }
  }

  /** Those that {@link ServiceLoader} finds with this loader. */
  public static PolicyCatalog load(ClassLoader loader) {
    PolicyCatalog catalog = new PolicyCatalog();
    for (PolicyProvider<?> provider : ServiceLoader.load(PolicyProvider.class, loader)) {
      add(catalog.policies, provider);
    }
    for (PowerPolicyProvider<?> provider : ServiceLoader.load(PowerPolicyProvider.class, loader)) {
      add(catalog.powerPolicies, provider);
    }
    return catalog;
  }

  /** This catalog and one more policy. */
  public PolicyCatalog with(PolicyProvider<?> provider) {
    PolicyCatalog larger = new PolicyCatalog();
    larger.policies.putAll(policies);
    larger.powerPolicies.putAll(powerPolicies);
    add(larger.policies, provider);
    return larger;
  }

  public List<PolicyProvider<?>> policies() {
    return List.copyOf(policies.values());
  }

  public List<PowerPolicyProvider<?>> powerPolicies() {
    return List.copyOf(powerPolicies.values());
  }

  /** Checks names and parameters, and throws {@link InvalidField} for a bad one. */
  public ChosenPolicies choose(PolicyPair pair) {
    PolicyProvider<?> provider = find(policies, "policy", pair.policy().name());
    Function<PolicyContext, Policy> policy = maker(provider, pair.policy());
    PolicyChoice power = pair.powerPolicy();
    if (power == null) {
      boolean own = provider.managesPower();
      return new ChosenPolicies(
          provider.name(), own ? provider.name() : DEFAULT_POWER_POLICY, policy, null);
    }
    PowerPolicyProvider<?> powerProvider = find(powerPolicies, "powerPolicy", power.name());
    return new ChosenPolicies(
        provider.name(), powerProvider.name(), policy, powerMaker(powerProvider, power));
  }

  /** Also checks that the federation states what the policies need. */
  public ChosenPolicies choose(PolicyPair pair, Federation federation) {
    ChosenPolicies chosen = choose(pair);
    check(find(policies, "policy", pair.policy().name()), pair.policy(), federation);
    PolicyChoice power = pair.powerPolicy();
    if (power != null) {
      check(find(powerPolicies, "powerPolicy", power.name()), power, federation);
    }
    return chosen;
  }

  private static <P extends Record> void check(
      Provider<P> provider, PolicyChoice choice, Federation federation) {
    provider.check(Parameters.bind(provider, choice.parameters()), federation);
  }

  private int size() {
    return policies.size() + powerPolicies.size();
  }

  private static <P extends Record> Function<PolicyContext, Policy> maker(
      PolicyProvider<P> provider, PolicyChoice choice) {
    P parameters = Parameters.bind(provider, choice.parameters());
    return context -> provider.create(context, parameters);
  }

  private static <P extends Record> Function<PowerContext, PowerPolicy> powerMaker(
      PowerPolicyProvider<P> provider, PolicyChoice choice) {
    P parameters = Parameters.bind(provider, choice.parameters());
    return context -> provider.create(context, parameters);
  }

  private static <T extends Provider<?>> void add(Map<String, T> providers, T provider) {
    if (providers.putIfAbsent(provider.name(), provider) != null) {
      throw new BadInput(
          "two policies are named "
              + provider.name()
              + "; rename "
              + provider.getClass().getName());
    }
  }

  private static <T> T find(Map<String, T> providers, String field, String name) {
    T found = providers.getOrDefault(name, providers.get(name.toLowerCase(Locale.ROOT)));
    if (found == null) {
      String hint =
          Spelling.likely(name, providers.keySet())
              .map(near -> "; did you mean " + near + "?")
              .orElse(".");
      throw new InvalidField(
          field,
          "'"
              + name
              + "' is unknown"
              + hint
              + " The choices are "
              + String.join(", ", providers.keySet())
              + ". A policy of your own needs its jar in --plugins, or in ISOBAR_PLUGINS");
    }
    return found;
  }
}
