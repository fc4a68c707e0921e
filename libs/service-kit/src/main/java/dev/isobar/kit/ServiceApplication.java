package dev.isobar.kit;

import dev.isobar.core.model.BadInput;
import dev.isobar.kit.settings.KnownSettings;
import dev.isobar.kit.settings.ServiceProperties;
import dev.isobar.kit.settings.Setting;
import dev.isobar.kit.settings.SettingErrors;
import dev.isobar.kit.settings.Settings;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.web.context.support.StandardServletEnvironment;

/** Starts one of the three applications, as a process of its own or inside another program. */
public final class ServiceApplication extends SpringApplication {
  /** The profile of a service that another program starts. */
  static final String EMBEDDED = "embedded";

  private static final Logger LOG = LoggerFactory.getLogger(ServiceApplication.class);
  private static final int BAD_SETTINGS = 2;

  private ServiceApplication(Class<?> application, Settings settings, Map<String, String> others) {
    super(new OwnResources(application), application);
    setMainApplicationClass(application);
    ConfigurableEnvironment environment = new StandardServletEnvironment();
    environment
        .getPropertySources()
        .replace(
            StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
            settings.asEnvironment(others));
    setEnvironment(environment);
    addListeners(new LogToStandardError());
    addInitializers(context -> applySettings(context.getEnvironment()));
  }

  /** The body of a {@code main}. The process exits with 2 for bad settings, or else with 1. */
  @SuppressWarnings("SystemExitOutsideMain")
  public static void runAlone(Class<?> application, String... arguments) {
    Throwable failure;
    try {
      Service<?> service =
          new ServiceApplication(application, Settings.ofEnvironment(), System.getenv())
              .run(arguments)
              .getBean(Service.class);
      failure = service.fatal().join();
      LOG.error(
          "cannot go on: {}", failure.getMessage(), failure instanceof BadInput ? null : failure);
    } catch (RuntimeException reportedByBoot) {
      failure = reportedByBoot;
    }
    System.exit(SettingErrors.explain(failure).isPresent() ? BAD_SETTINGS : 1);
  }

  /**
   * Starts an application that reads only its own jar's defaults and these settings: no file in the
   * working folder, no other variable and no system property. It listens, and its machine waits for
   * {@link Service#start}.
   *
   * @param beans objects for it to use, among them its {@link FederationConfig}
   */
  public static <S extends Service<?>> S embed(
      Class<?> application, Class<S> service, Settings settings, List<?> beans) {
    ServiceApplication spring =
        new ServiceApplication(
            application,
            settings.known(),
            Map.of("SPRING_CONFIG_LOCATION", OwnResources.APPLICATION_YML));
    spring.setAdditionalProfiles(EMBEDDED);
    spring.addInitializers(
        context ->
            beans.forEach(
                bean ->
                    context.getBeanFactory().registerSingleton(bean.getClass().getName(), bean)));
    try {
      return spring.run().getBean(service);
    } catch (RuntimeException e) {
      throw SettingErrors.explain(e).orElseThrow(() -> e);
    }
  }

  @Override
  protected void configureProfiles(ConfigurableEnvironment environment, String[] arguments) {
    if (getAdditionalProfiles().contains(EMBEDDED)) {
      environment
          .getPropertySources()
          .remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    }
  }

  /** Runs before the web server is made, whose errors would name only {@code server.*}. */
  private static void applySettings(ConfigurableEnvironment environment) {
    KnownSettings.check(environment);
    LogLevel level =
        Binder.get(environment).bindOrCreate(Setting.PREFIX, ServiceProperties.class).logLevel();
    // Boot's conditions read these two before they are bound, and would fail without their names.
    Binder.get(environment).bind("server.port", Integer.class);
    Binder.get(environment).bind("management.server.port", Integer.class);
    if (level != null) {
      LoggingSystem.get(ServiceApplication.class.getClassLoader()).setLogLevel("dev.isobar", level);
    }
  }
}
