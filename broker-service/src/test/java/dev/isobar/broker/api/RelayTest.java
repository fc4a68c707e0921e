package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.ledger.TestPostgres;
import dev.isobar.kit.settings.Settings;
import java.net.Socket;
import java.util.Scanner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RelayTest {
  private TestPostgres postgres;

  @AfterEach
  void stop() throws Exception {
    if (postgres != null) {
      postgres.stop().close();
    }
  }

  @Test
  void aStandbyIsReadyAndRelaysToTheActiveBrokerUntilItTakesOver() throws Exception {
    postgres = TestPostgres.start();
    Settings shared = postgres.newLedger();
    try (LoneBroker active = LoneBroker.withUrl(shared);
        LoneBroker standby = LoneBroker.withUrl(shared)) {
      assertThat(standby.service.inService()).isFalse();
      assertThat(standby.get("/actuator/health/readiness").status()).isEqualTo(200);

      assertThat(standby.send("POST", "/api/v1/jobs", "{'id': 'a/b €', 'duration': 1}").status())
          .isEqualTo(202);
      assertThat(active.get("/api/v1/jobs/a%2Fb%20%E2%82%AC").status()).isEqualTo(200);
      assertThat(standby.get("/api/v1/jobs?limit=1").at("/jobs/0/id")).isEqualTo("a/b €");
      assertThat(standby.send("POST", "/api/v1/jobs", "{'duration': -1}").at("/field"))
          .isEqualTo("duration");
      assertThat(standby.send("POST", "/api/v1/jobs?wait=1ms", "{'duration': 1}").at("/state"))
          .isEqualTo("accepted");
      assertThat(standby.get("/api/v1/jobs", "Host", "other.example").status()).isEqualTo(403);
      assertThat(standby.get("/internal/directory").status()).isEqualTo(401);
      assertThat(standby.get("/api/v1/jobs", "Isobar-Relayed", "1").status()).isEqualTo(503);
      try (Socket stream =
          standby.request("GET", "/api/v1/events", new byte[0], "Last-Event-ID", "0")) {
        assertThat(new Scanner(stream.getInputStream(), UTF_8).findWithinHorizon("a/b €", 0))
            .isNotNull();
      }

      active.service.crash();
      standby.await(standby.service::inService);
      assertThat(standby.get("/api/v1/jobs/a%2Fb%20%E2%82%AC").status()).isEqualTo(200);
    }
  }
}
