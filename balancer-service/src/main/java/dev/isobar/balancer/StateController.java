package dev.isobar.balancer;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.balancer.BalancerState;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.wire.HttpTransport;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the balancer's policies and load reports. The broker relays them. */
@RestController
final class StateController {
  private final SiteService service;

  StateController(SiteService service) {
    this.service = service;
  }

  @GetMapping(HttpTransport.STATE_PATH)
  BalancerState state() {
    SiteService.Joined joined = service.current();
    return joined.host().ask(1, ((Balancer) joined.machine())::state);
  }
}
