package dev.isobar.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Isobar;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpCommandTest {
  @TempDir Path data;

  @Test
  void upOnABusyPortSaysSo() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      StringWriter err = new StringWriter();

      int status =
          Isobar.run(
              new PrintWriter(new StringWriter()),
              new PrintWriter(err, true),
              "up",
              "--data",
              data.toString(),
              "--port",
              "" + busy.getLocalPort());

      assertThat(status).isEqualTo(2);
      assertThat(err.toString()).contains("cannot listen on port " + busy.getLocalPort());
    }
  }
}
