package dev.isobar.broker.ledger;

import dev.isobar.core.broker.Meters;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.kit.settings.FederationConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Names the sites of a ledger of format 1, which has only their positions and a digest. It runs in
 * the transaction that makes format 2, so a refusal or a crash leaves the ledger as it was.
 */
final class FormatOneUpgrade implements Callback {
  private static final Logger LOG = LoggerFactory.getLogger(FormatOneUpgrade.class);

  private final FederationConfig config;
  private final boolean sameSiteOrder;
  private final String place;

  /** {@code sameSiteOrder} is the user's word that the scenario begins with the ledger's sites. */
  FormatOneUpgrade(FederationConfig config, boolean sameSiteOrder, String place) {
    this.config = config;
    this.sameSiteOrder = sameSiteOrder;
    this.place = place;
  }

  @Override
  public boolean supports(Event event, Context context) {
    return event == Event.AFTER_EACH_MIGRATE;
  }

  @Override
  public boolean canHandleInTransaction(Event event, Context context) {
    return true;
  }

  @Override
  public String getCallbackName() {
    return "name the sites of format 1";
  }

  @Override
  public void handle(Event event, Context context) {
    if (context.getMigrationInfo().getVersion().getVersion().equals("2")) {
      // Flyway closes the connection.
      Session session = new Session(context.getConnection());
      Ledger.read(session, "charter", JsonNode.class)
          .ifPresent(charter -> FederationRows.begin(session, federationOf(session, charter)));
    }
  }

  private Federation federationOf(Session session, JsonNode charter) {
    Federation now = config.federation();
    List<Meters.Account> accounts =
        Ledger.read(session, "meters", Ledger.SavedMeters.class)
            .map(Ledger.SavedMeters::accounts)
            .orElse(List.of());
    int count = accounts.isEmpty() ? now.size() : accounts.size() / 2;
    List<FormatOneSite> sites =
        IntStream.range(0, count)
            .mapToObj(at -> FormatOneSite.read(session, accounts, at))
            .toList();
    FormatOneSearch search = new FormatOneSearch(now, sites);
    Optional<Federation> proven = search.withDigest(charter.get("digest").asString());
    if (proven.isPresent()) {
      return proven.get();
    }

    String scenario = charter.get("scenario").asString();
    int lastPlace =
        session.query("SELECT MAX(site) FROM jobs WHERE site >= 0", row -> row.getInt(1)).get(0);
    boolean enough = count <= now.size() && lastPlace < count + now.places() - now.size();
    // Version 0.1.0 read some files otherwise, and what it made of them cannot be known here.
    boolean onlyFilesDiffer =
        config.seriesFromFiles()
            && scenario.equals(config.scenario().name())
            && count == now.size()
            && IntStream.range(0, count).allMatch(at -> sites.get(at).couldBe(now.site(at)));
    if (!enough || !(sameSiteOrder || onlyFilesDiffer)) {
      throw refusal(scenario, count, enough);
    }
    Federation assumed = search.inPresentOrder();
    LOG.warn(
        "the ledger of version 0.1.0 names no sites; they are taken to be {}, in this order",
        IntStream.range(0, assumed.places()).mapToObj(assumed::placeName).toList());
    return assumed;
  }

  private BadInput refusal(String scenario, int count, boolean enough) {
    return new BadInput(
        "the ledger in "
            + place
            + " is of version 0.1.0, which kept its "
            + count
            + " sites by position, and this scenario differs too much from that one's ('"
            + scenario
            + "') to tell which is which. The ledger is unchanged. Start once with the scenario as"
            + " it was; after that it may change freely."
            + (enough
                ? " Or, if this scenario lists the same sites and clouds first and in the same"
                    + " order, start once with ISOBAR_SAME_SITE_ORDER=true."
                : "")
            + " For a new history, choose another folder or database");
  }
}
