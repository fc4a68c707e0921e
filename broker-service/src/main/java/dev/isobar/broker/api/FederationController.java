package dev.isobar.broker.api;

import dev.isobar.broker.BrokerService;
import dev.isobar.client.Api;
import dev.isobar.client.FederationInfo;
import dev.isobar.client.ModelClock;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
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
  private final BrokerService service;

  FederationController(BrokerService service) {
    this.service = service;
  }

  @GetMapping("/summary")
  @Operation(summary = "The result so far, as isobar simulate gives it")
  Result summary() {
    return service.current().overview().result();
  }

  @GetMapping("/federation")
  @Operation(summary = "The scenario's name, model time and speed")
  FederationInfo federation() {
    FederationConfig config = service.config();
    ModelClock clock = service.current().host().clock();
    return new FederationInfo(
        config.scenario().name(),
        config.digest(),
        config.federation().sites().stream().map(Site::name).toList(),
        Time.toSeconds(clock.now()),
        clock.speed(),
        clock,
        service.siteSwitch().isPresent());
  }
}
