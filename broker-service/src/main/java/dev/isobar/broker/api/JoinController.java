package dev.isobar.broker.api;

import dev.isobar.broker.ActiveBroker;
import dev.isobar.broker.BrokerService;
import dev.isobar.kit.web.Bodies;
import dev.isobar.kit.web.Conflict;
import dev.isobar.kit.wire.Directory;
import dev.isobar.kit.wire.FaultReport;
import dev.isobar.kit.wire.HttpTransport;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What balancers and nodes ask the broker outside their frames. */
@RestController
final class JoinController {
  private static final int MAX_REPORT_BYTES = 64 << 10;

  private final BrokerService service;

  JoinController(BrokerService service) {
    this.service = service;
  }

  @GetMapping(HttpTransport.JOIN_PATH)
  byte[] joinResponse(@RequestParam String digest) {
    ActiveBroker broker = service.current();
    if (!digest.equals(service.config().digest())) {
      throw new Conflict(
          "digest",
          "its scenario has other sites, links or rules than the broker's; restart whichever has the earlier one");
    }
    return service.transport().format().write(broker.joinResponse());
  }

  @PostMapping(FaultReport.PATH)
  void policyFailed(HttpServletRequest request) throws IOException {
    service
        .current()
        .policyFailed(
            service
                .transport()
                .format()
                .read(Bodies.read(request, MAX_REPORT_BYTES), FaultReport.class));
  }

  @GetMapping(Directory.PATH)
  byte[] directory() {
    return service.transport().format().write(service.transport().directory().listings());
  }
}
