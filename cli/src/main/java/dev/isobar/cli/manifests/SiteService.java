package dev.isobar.cli.manifests;

import dev.isobar.core.model.BadInput;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A site's node or balancer, and the host name of its container. */
record SiteService(String site, String role, String host) {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{FEFF}\\x{FFFE}\\x{FFFF}]");

  SiteService {
    if (!site.equals(site.strip()) || UNPRINTABLE.matcher(site).find()) {
      throw new BadInput(
          "rename the site '"
              + Table.printable(site)
              + "': a container cannot be told a name with a control character, or a space at an end");
    }
  }

  static List<SiteService> of(List<String> sites) {
    List<String> labels = HostNames.distinct(sites);
    List<SiteService> services = new ArrayList<>();
    for (int index = 0; index < sites.size(); index++) {
      for (String role : List.of("balancer", "node")) {
        services.add(new SiteService(sites.get(index), role, role + "-" + labels.get(index)));
      }
    }
    return services;
  }

  /** A JSON string is valid YAML. Compose and Kubernetes both expand a $ that is not doubled. */
  Map<String, String> values() {
    String quoted = Json.mapper().writeValueAsString(site).replace("$", "$$");
    return Map.of("site", quoted, "role", role, "host", host);
  }
}
