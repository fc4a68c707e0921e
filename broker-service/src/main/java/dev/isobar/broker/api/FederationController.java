package dev.isobar.broker.api;

import dev.isobar.broker.BrokerService;
import dev.isobar.client.Api;
import dev.isobar.client.FederationInfo;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.kit.settings.FederationConfig;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The federation as a whole. */
@RestController
@RequestMapping(Api.ROOT)
@Tag(name = "Federation")
final class FederationController {
  /** Of the speed. Below it, the clock counts as slowed. */
  private static final double FULL_SPEED_SHARE = 0.9;

  private final BrokerService service;

  FederationController(BrokerService service) {
    this.service = service;
  }

  @GetMapping("/federation")
  @Operation(summary = "The scenario's name, model time and speed")
  FederationInfo federation() {
    FederationConfig config = service.config();
    TimeSource clock = service.current().host().time();
    double held = clock.heldSpeed();
    return new FederationInfo(
        config.scenario().name(),
        config.digest(),
        config.federation().sites().stream().map(Site::name).toList(),
        Time.toSeconds(clock.now()),
        clock.speed(),
        held,
        held < FULL_SPEED_SHARE * clock.speed(),
        clock.mapping(),
        service.siteSwitch().isPresent());
  }
}
