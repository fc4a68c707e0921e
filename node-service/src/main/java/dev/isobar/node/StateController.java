package dev.isobar.node;

import dev.isobar.core.node.Node;
import dev.isobar.core.node.NodeState;
import dev.isobar.kit.SiteService;
import dev.isobar.kit.wire.HttpTransport;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the node's servers and queue. The broker relays them. */
@RestController
final class StateController {
  private final SiteService service;

  StateController(SiteService service) {
    this.service = service;
  }

  @GetMapping(HttpTransport.STATE_PATH)
  NodeState state() {
    SiteService.Joined joined = service.current();
    return joined.host().ask(1, ((Node) joined.machine())::state);
  }
}
