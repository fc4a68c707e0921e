package dev.isobar.kit.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.message.Address;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DirectoryTest {
  private static final Address NODE = Address.node(0);

  private final List<Directory.Listing> atBroker = new ArrayList<>();
  private final Directory directory = new Directory(List.of(url(1)), this::fetch, () -> this.nanos);
  private long nanos;
  private int requests;
  private boolean brokerAway;

  @Test
  void oneRequestFindsEveryPeer() throws IOException {
    for (int site = 0; site < 32; site++) {
      atBroker.add(new Directory.Listing(Address.node(site), 1, url(100 + site)));
    }

    for (int site = 0; site < 32; site++) {
      assertThat(directory.find(Address.node(site))).isEqualTo(url(100 + site));
      aSecondPasses();
    }

    assertThat(requests).isEqualTo(1);
  }

  @Test
  void peersThatHaveNotJoinedShareARequestAndAreFoundLater() throws IOException {
    for (int site = 0; site < 32; site++) {
      Address absent = Address.node(site);
      assertThatThrownBy(() -> directory.find(absent)).hasMessage("it has not joined");
    }
    assertThat(requests).isEqualTo(1);

    atBroker.add(new Directory.Listing(NODE, 1, url(2)));
    aSecondPasses();

    assertThat(directory.find(NODE)).isEqualTo(url(2));
  }

  @Test
  void aPeerThatFailsIsLookedUpAndItsNewestIncarnationWins() throws IOException {
    directory.learn(new Directory.Listing(NODE, 5, url(5)));
    atBroker.add(new Directory.Listing(NODE, 4, url(4)));
    directory.failed(NODE, url(5));
    assertThat(directory.find(NODE)).isEqualTo(url(5));

    atBroker.set(0, new Directory.Listing(NODE, 6, url(6)));
    aSecondPasses();
    directory.failed(NODE, url(5));

    assertThat(directory.find(NODE)).isEqualTo(url(6));
  }

  @Test
  void anAbsentBrokerDoesNotKeepTwoSitesApart() throws IOException {
    directory.learn(new Directory.Listing(NODE, 1, url(2)));
    directory.failed(NODE, url(2));
    brokerAway = true;

    assertThatThrownBy(() -> directory.find(NODE)).hasMessage("refused");
    aSecondPasses();

    assertThat(directory.find(NODE)).isEqualTo(url(2));
  }

  private List<Directory.Listing> fetch(URI broker) throws IOException {
    requests++;
    if (brokerAway) {
      throw new IOException("refused");
    }
    return atBroker;
  }

  private void aSecondPasses() {
    nanos += TimeUnit.SECONDS.toNanos(1);
  }

  private static URI url(int port) {
    return URI.create("http://127.0.0.1:" + port);
  }
}
