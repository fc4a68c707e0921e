package dev.isobar.broker.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.broker.Meters;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.load.Occupancy;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import org.junit.jupiter.api.Test;

class OverviewTest {
  private static final Site SITE = Site.of("eu", 3, 4);
  private static final Meters.Account LAST_HEARD =
      new Meters.Account(
          Usage.NONE,
          new Reading(
              1, 0, Usage.NONE, 450, LoadReport.initial(0, SITE), new Occupancy(7, 2, 0, 0, 0)));

  @Test
  void aSiteThatIsStoppingShowsItsLastReading() {
    Overview.SiteView site = view(SiteState.STOPPING);

    assertThat(site.watts()).isEqualTo(450);
    assertThat(site.carriedCalls()).isEqualTo(7);
    assertThat(site.servers().asleep()).isZero();
  }

  @Test
  void aStoppedSiteDrawsAndCarriesNothingAndIsNotSilent() {
    Overview.SiteView site = view(SiteState.STOPPED);

    assertThat(site.watts()).isZero();
    assertThat(site.carriedCalls()).isZero();
    assertThat(site.servers().asleep()).isEqualTo(3);
    assertThat(site.silent()).isFalse();
  }

  private static Overview.SiteView view(SiteState state) {
    return new Overview.SiteView(SITE, state, false, LAST_HEARD, LAST_HEARD);
  }
}
