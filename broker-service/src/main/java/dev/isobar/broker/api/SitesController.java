package dev.isobar.broker.api;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.BrokerService;
import dev.isobar.broker.SiteSwitch;
import dev.isobar.broker.overview.Overview;
import dev.isobar.client.Api;
import dev.isobar.client.SiteDetail;
import dev.isobar.client.SiteList;
import dev.isobar.client.SiteStatus;
import dev.isobar.core.balancer.BalancerState;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.NodeState;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Shows the sites, and takes them out of service and back. */
@RestController
@RequestMapping(Api.ROOT + "/sites")
@Tag(name = "Sites")
final class SitesController {

  private final BrokerService service;

  SitesController(BrokerService service) {
    this.service = service;
  }

  @GetMapping
  @Operation(summary = "Each site's state, servers, load and power")
  SiteList sites() {
    return new SiteList(
        service.current().overview().sites().stream().map(SitesController::status).toList());
  }

  @GetMapping("/{name}")
  @Operation(
      summary = "One site, with its node's servers and queue and its balancer's load reports")
  SiteDetail detail(@PathVariable String name) {
    int site = site(name);
    SiteStatus status = status(service.current().overview().sites().get(site));
    Map<String, String> unreachable = new TreeMap<>();
    return new SiteDetail(
        status,
        stateOf(Address.node(site), NodeState.class, unreachable),
        stateOf(Address.balancer(site), BalancerState.class, unreachable),
        unreachable);
  }

  @PostMapping("/{name}/drain")
  @Operation(summary = "Send it no new work, and move its queue and its running tasks away")
  SiteStatus drain(@PathVariable String name) {
    return setDrained(name, true);
  }

  @PostMapping("/{name}/resume")
  @Operation(summary = "End a drain")
  SiteStatus resume(@PathVariable String name) {
    return setDrained(name, false);
  }

  @PostMapping("/{name}/kill")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Crash its node and balancer (only under isobar up)")
  void kill(@PathVariable String name) {
    siteSwitch().kill(site(name));
  }

  @PostMapping("/{name}/revive")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Start its node and balancer again (only under isobar up)")
  void revive(@PathVariable String name) {
    siteSwitch().revive(site(name));
  }

  private SiteStatus setDrained(String name, boolean drained) {
    int site = site(name);
    return status(service.current().drain(site, drained).sites().get(site));
  }

  private static SiteStatus status(Overview.SiteView view) {
    LoadReport load = view.load();
    Consumption used = view.node().total().lifetime();
    return new SiteStatus(
        view.site().name(),
        Labels.of(view.state()),
        view.drained(),
        view.site().cores(),
        view.site().speed(),
        view.servers(),
        Cores.toCores(load.used()),
        Cores.toCores(load.demand()),
        view.utilization(),
        load.runningJobs(),
        load.queuedJobs(),
        load.calls(),
        view.watts(),
        used.joules(),
        used.coreSeconds(),
        used.occupancy(),
        used.carbonGrams(),
        used.electricityCost(),
        Time.toSeconds(view.node().latest().at()));
  }

  private <T> @Nullable T stateOf(Address peer, Class<T> type, Map<String, String> unreachable) {
    try {
      return service.transport().stateOf(peer, type);
    } catch (IOException e) {
      unreachable.put(
          Labels.of(peer.role()), requireNonNullElse(e.getMessage(), "it does not answer"));
      return null;
    }
  }

  private int site(String name) {
    try {
      return service.config().site("name", name);
    } catch (InvalidField unknown) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND, unknown.problem());
    }
  }

  private SiteSwitch siteSwitch() {
    return service
        .siteSwitch()
        .orElseThrow(
            () ->
                new ResponseStatusException(
                    HttpStatus.NOT_FOUND, "sites can be killed and revived only under isobar up"));
  }
}
