package dev.isobar.scenario;

import static dev.isobar.scenario.Scenarios.jobs;
import static dev.isobar.scenario.Scenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.scenario.keys.FileInspector;
import dev.isobar.scenario.series.SeriesInspection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of carbon and prices. In the tables, ~ ends a line. */
class SeriesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
    time,price (EUR/MWh)~2024-06-03 00:00,80 ! ``! 0.08
    time,price_eur_kwh~2024-06-03 00:00,0.08 ! ``! 0.08
    time,Preis [ct/kWh]~2024-06-03 00:00,8 ! ``! 0.08
    time,price~2024-06-03 00:00,80 ! unit: per-MWh ! 0.08
    Date,Auction~,Price (EUR/MWh)~2024-06-03T00:00+01:00,80 ! ``! 0.08
    time,price~UTC,EUR/MWh~2024-06-03 00:00,80 ! column: price ! 0.08
    HourUTC;PriceArea;Volume MWh;Price EUR/MWh~2024-06-03 00:00;Z1;7;80,0 ! ``! 0.08
    2024-06-03 00:00,1,80 ! column: 3, unit: per-MWh ! 0.08
    time,Prix (c€/kWh)~2024-06-03 00:00,8 ! ``! 0.08
    time,Price (EURct/kWh)~2024-06-03 00:00,8 ! ``! 0.08
    time,Preis (Rp./kWh)~2024-06-03 00:00,8 ! ``! 0.08
    time,Price GBp/kWh~2024-06-03 00:00,8 ! ``! 0.08
    time,Mid C $/MWh~2024-06-03 00:00,$80.00 ! ``! 0.08
    time,PriceEurPerMWh~2024-06-03 00:00,80 ! ``! 0.08
    time,Price per kWh~2024-06-03 00:00,0.08 ! ``! 0.08
    time,price (cents)~2024-06-03 00:00,8 ! unit: per-kWh ! 0.08
    time,price (ct)~2024-06-03 00:00,8 ! unit: per-kWh ! 0.08
    time,price (ct/kWh)~2024-06-03 00:00,8 ! unit: per-kWh ! 0.08
    time,price (ct/kWh)~2024-06-03 00:00,8 ! unit: cents-per-kWh ! 0.08
    time,price (gr/kWh)~2024-06-03 00:00,8 ! unit: cents-per-kWh ! 0.08
    time,price,unit~2024-06-03 00:00,80,EUR/MWh ! ``! 0.08
    time,Area,EUR/MWh~2024-06-03 00:00,south,9~2024-06-03 00:00,north,80 ! where: {Area: North} ! 0.08
    """)
  void aPriceIsForAKilowattHour(String text, String keys, double expected) {
    assertThat(price(text, keys).steps()).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
    MOER (lbs/MWh) ! 1000 ! `` ! 453.59237
    kgCO2e/kWh ! 0.25 ! `` ! 250
    tCO2/MWh ! 0.25 ! `` ! 250
    carbon_kg_per_MWh ! 250 ! `` ! 250
    CO2 (pounds per megawatthour) ! 1000 ! `` ! 453.59237
    gCO2/MJ ! 100 ! `` ! 360
    value,units ! 1000,lbs_co2_per_mwh ! `` ! 453.59237
    intensity ! 250 ! `` ! 250
    intensity ! 0.25 ! unit: kg/kWh ! 250
    """)
  void carbonIsInGrams(String header, String value, String keys, double expected) {
    assertThat(carbon("time," + header + "~2024-06-03 00:00," + value, keys).at(0))
        .isCloseTo(expected, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
    time,price~2024-06-03 00:00,80 ! set unit to per-kWh or per-MWh
    time,Area,EUR/MWh~2024-06-03 00:00,north,1~2024-06-03 00:00,south,2 ! where: {Area: north}
    time,price DKK/MWh,price EUR/MWh~2024-06-03 00:00,7,1 ! set column to one of 'price DKK/MWh', 'price EUR/MWh'
    time,EUR/MWh~2024-10-27 02:00,1~2024-10-27 02:00,2 ! set zone if clocks changed
    Date,Hour,EUR/MWh~2024-06-03,8,1~2024-06-03,9,2 ! set firstHour to 0 or 1
    time,EUR/MWh~2024-06-03 00:00,1~2024-06-03 01:00,1~2024-06-05 00:00,2 ! no value for the 46 hours before 2024-06-05
    time,EUR/MWh~2024-06-03 00:00,1~2024-06-03 01:00,high ! line 3: the value under EUR/MWh must be a number
    time,Pris (\ufffdre/kWh)~2024-06-03 00:00,8 ! or cents-per-kWh
    time,Cena (gr/kWh)~2024-06-03 00:00,8 ! set unit
    time,EUR/100 kWh~2024-06-03 00:00,8 ! set unit
    time,price,unit~2024-06-03 00:00,80,EUR/MWh~2024-06-03 01:00,8,ct/kWh ! set unit
    Time (EST),$/MWh~2024-06-03 00:00,80 ! set zone
    Local time,$/MWh~2024-06-03 00:00,80 ! set zone
    All times CET~time,EUR/MWh~2024-06-03 00:00,80 ! set zone
    time,Time Zone,$/MWh~2024-06-03 00:00,PDT,80 ! set zone
    time,Sequence,EUR/MWh~2024-06-03 00:00,Day Sequence 1,1~2024-06-03 00:00,Day Sequence 2,2 ! where: {Sequence: Day Sequence 1}
    Date,Time,EUR/MWh~6/13/24 12:00 AM,1:00 PM,1~6/13/24 12:00 AM,2:00 PM,2 ! differ in Time, so set timeOfDay
    {"prices": [1]} ! this is JSON
    """)
  void whatHasTwoReadingsIsRefusedWithTheKeyThatSettlesIt(String text, String message) {
    assertThatThrownBy(() -> price(text, ""))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "In lb/MWh~time,intensity~2024-06-03 00:00,900",
        "time,CO2 (kg)~2024-06-03 00:00,900",
        "time,intensity~2024-06-03 00:00,0.25",
        "time,MOER~2024-06-03 00:00,900"
      })
  void carbonThatIsUnlikelyToBeGramsNeedsAUnit(String text) {
    assertThatThrownBy(() -> carbon(text, "")).hasMessageContaining("set unit to g/kWh or kg/kWh");
  }

  @Test
  void carbonTakesTheLifeCycleColumnFromItsStartAndFillsWhatIsMissing() {
    String text =
        "Datetime (UTC),Zone Id,Carbon Intensity gCO₂eq/kWh (direct),Carbon Intensity gCO₂eq/kWh (LCA)"
            + "~2023-01-01 00:00,XX,,~2023-01-01 01:00,XX,2,20~2023-01-01 02:00,XX,n/a,n/e"
            + "~2023-01-01 03:00,XX,4,40~2023-01-01 04:00,XX,5,50~2023-01-01 05:00,XX,-,-";
    assertThat(carbon(text, "").steps()).containsExactly(20.0, 20.0, 20.0, 40.0, 50.0);
    assertThat(carbon(text, "start: 2023-01-01 03:00").steps())
        .containsExactly(40.0, 50.0, 20.0, 20.0, 20.0);
    assertThatThrownBy(() -> carbon(text, "start: 2024-01-01"))
        .hasMessageContaining("sites.a.carbon.start must be from 2023-01-01T00:00Z");
  }

  @Test
  void aSeriesKeepsItsStepDownToFiveMinutes() {
    HourlySeries quarters =
        carbon(
            "t,co2~2024-06-03 00:00,10~2024-06-03 00:15,20~2024-06-03 00:30,30~2024-06-03 00:45,60",
            "");
    assertThat(quarters.at(20 * Time.MINUTE)).isEqualTo(20);
    assertThat(quarters.integral(10 * Time.MINUTE, 35 * Time.MINUTE))
        .isEqualTo((5.0 * 10 + 15 * 20 + 5 * 30) * Time.MINUTE);
    assertThat(quarters.values()).containsExactly(30.0);
    HourlySeries minutes =
        carbon("t,co2~2024-06-03 00:03,10~2024-06-03 00:04,20~2024-06-03 00:05,70", "");
    assertThat(minutes).isEqualTo(new HourlySeries(List.of(15.0, 70.0), 5 * Time.MINUTE, 0));
    assertThat(carbon("t,co2~2024-06-03,10~2024-06-04,20", "").steps()).hasSize(48).endsWith(20.0);
    assertThat(
            carbon(
                    "t,co2~2024-06-03 00:00,10~2024-06-03 01:00,20~2024-06-03 02:00,30~2024-06-03 02:30,40~2024-06-03 03:00,50",
                    "")
                .steps())
        .containsExactly(10.0, 10.0, 20.0, 20.0, 30.0, 40.0, 50.0);
  }

  /** Each is the same four hours of the night on which Berlin's clocks go back. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,co2~2024-10-27 01:00,10~2024-10-27 02:00,20~2024-10-27 02:00,30~2024-10-27 03:00,40",
        "time,co2~2024-10-27 03:00,40~2024-10-27 02:00,30~2024-10-27 02:00,20~2024-10-27 01:00,10",
        "Date;Heure;CO2~27/10/2024;01:00;10~27/10/2024;02:00;20~27/10/2024;02:00;30~27/10/2024;03:00;40",
        "Date,Hour,CO2~2024-10-27,0,~2024-10-27,1,10~2024-10-27,2,20~2024-10-27,2,30~2024-10-27,3,40",
        "Date,Hour,CO2~2024-10-27,2,10~2024-10-27,3,20~2024-10-27,4,30~2024-10-27,5,40~2024-10-27,25,40",
        "Date,Hour,CO2~2024-10-26,24,5~2024-10-27,2,10~2024-10-27,3,20~2024-10-27,3,30~2024-10-27,4,40",
        "Date,Slot,CO2~2024-10-27,01 - 02,10~2024-10-27,02 - 03,20~2024-10-27,02 - 03,30~2024-10-27,03 - 04,40",
        "time,co2~2024-10-27 01:00-02:00,10~2024-10-27 02:00-03:00,20~2024-10-27 02:00-03:00,30~2024-10-27 03:00-04:00,40",
        "MTU (CET/CEST),CO2~27.10.2024 01:00 - 27.10.2024 02:00,10~27.10.2024 02:00 - 27.10.2024 03:00,20~27.10.2024 02:00 - 27.10.2024 03:00,30~27.10.2024 03:00 - 27.10.2024 04:00,40",
        "MTU,CO2~27/10/2024 01:00:00 - 27/10/2024 02:00:00 (CEST),10~27/10/2024 02:00:00 (CEST) - 27/10/2024 02:00:00 (CET),20~27/10/2024 02:00:00 (CET) - 27/10/2024 03:00:00,30~27/10/2024 03:00:00 - 27/10/2024 04:00:00,40",
        "Local,HourUTC,CO2~2024-10-27 01:00,2024-10-26 23:00,10~2024-10-27 02:00,2024-10-27 00:00,20~2024-10-27 02:00,2024-10-27 01:00,30~2024-10-27 03:00,2024-10-27 02:00,40",
        "Hour Ending,CO2~2024-10-27 02:00,10~2024-10-27 03:00,20~2024-10-27 03:00,30~2024-10-27 04:00,40",
        "Interval Ending,CO2~2024-10-27T00:00Z,10~2024-10-27T01:00Z,20~2024-10-27T02:00Z,30~2024-10-27T03:00Z,40"
      })
  void timeIsReadHoweverItIsWritten(String text) {
    assertThat(carbon(text, "zone: Europe/Berlin, start: 2024-10-26 23:00Z").values())
        .startsWith(10.0, 20.0, 30.0, 40.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-03-31,3,30~2024-03-31,4,40", "2024-03-31,4,30~2024-03-31,5,40"})
  void springsHoursMayBeCountedOrNamedByTheClock(String rows) {
    assertThat(
            carbon(
                    "Date,Hour,CO2~2024-03-31,1,10~2024-03-31,2,20~" + rows,
                    "zone: Europe/Madrid, firstHour: 1")
                .steps())
        .containsExactly(10.0, 20.0, 30.0, 40.0);
  }

  /** Each has 10 from 23:00 UTC on 3 June, and 20 from midnight. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,co2~CET,g/kWh~2024-06-04 01:00,10~2024-06-04 02:00,20",
        "time,Time Zone,co2~2024-06-04 01:00,CEST,10~2024-06-04 02:00,CEST,20",
        "Datum;von;Zeitzone von;co2~04.06.2024;01:00;CEST;10~04.06.2024;02:00;CEST;20",
        "Time (America/New_York),co2~2024-06-03 19:00,10~2024-06-03 20:00,20",
        "In g/kWh, all times UTC~time,co2~2024-06-03 23:00,10~2024-06-04 00:00,20",
        "Local End,UTC End,co2~2024-06-03 20:00,2024-06-04 00:00,10~2024-06-03 21:00,2024-06-04 01:00,20",
        "INTERVALENDTIME_GMT,co2~2024-06-04 00:00,10~2024-06-04 01:00,20",
        "Period to,co2~2024-06-04 00:00,10~2024-06-04 01:00,20",
        "time,co2~2024-06-03 24:00,10~2024-06-04 01:00,20",
        "Date,Time ending,co2~2024-06-03,23:00,5~2024-06-03,00:00,10~2024-06-04,01:00,20",
        "Date,Time ending,co2~2024-06-04,01:00,20~2024-06-03,00:00,10~2024-06-03,23:00,5",
        "Date,Time ending,co2~2024-06-03,23:00,5~2024-06-04,00:00,10~2024-06-04,01:00,20",
        "Date,Time,co2~2024-06-03,23:30,10~2024-06-03,24:00,10~2024-06-04,00:30,20",
        "Date,Hour Ending,co2~2024-06-03,23:00-24:00,10~2024-06-04,00:00-01:00,20",
        "Start - End,co2~2024-06-03 23:00 - 2024-06-03 24:00,10~2024-06-04 00:00 - 2024-06-04 01:00,20"
      })
  void statedZonesAndEndsOfIntervalsPlaceTheValues(String text) {
    HourlySeries series = carbon(text, "start: 2024-06-03 23:00Z");
    assertThat(List.of(series.at(0), series.at(Time.HOUR - 1), series.at(Time.HOUR)))
        .containsExactly(10.0, 10.0, 20.0);
  }

  @Test
  void aSpreadsheetsDayTakesTheTimeBesideIt() {
    String text = "Date,Time,CO2~45446,00:00,10~45446,00:30,20";
    assertThatThrownBy(() -> carbon(text, "")).hasMessageContaining("serialDates");
    assertThat(carbon(text, "serialDates: true, start: 2024-06-03 00:30").steps())
        .containsExactly(20.0, 10.0);
  }

  @Test
  void entsoeAlwaysWritesTheDayFirst() {
    String text =
        "MTU (CET/CEST),Day-ahead Price (EUR/MWh)~03/06/2024 00:00:00 - 03/06/2024 01:00:00,80";
    assertThat(price(text, "start: 2024-06-02 22:00Z").steps()).containsExactly(0.08);
  }

  @Test
  void aDatedTraceMeetsTheValuesOfItsOwnDates() {
    write(folder, "t.csv", "arrival,duration\n2024-06-03 01:40,60\n2024-06-03 02:10,60\n");
    ScenarioFile file = hours("", "workload: [{trace: t.csv}]");
    HourlySeries carbon = carbonOf(file);
    assertThat(List.of(carbon.at(0), carbon.at(19 * Time.MINUTE), carbon.at(20 * Time.MINUTE)))
        .containsExactly(200.0, 200.0, 300.0);
    assertThat(carbonOf(file.standalone())).isEqualTo(carbon);
    assertThat(file.standalone().federationDigest()).isEqualTo(file.federationDigest());
    assertThat(carbonOf(hours("", "workload: [{trace: t.csv, from: 2024-06-03 02:00}]")).at(0))
        .isEqualTo(300);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arrival,duration\n2024-06-03 01:40,60\n2024-06-03 03:00,60\n",
        "Time,Calls\n2024-06-02 23:00,1\n2024-06-03 00:00,1\n",
        "; UnixStartTime: 1700000000\n1 0 -1 5 1 -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\n"
      })
  void aSeriesThatDoesNotCoverTheTraceIsRefusedUnlessStartIsSet(String text) {
    write(folder, "t.csv", text);
    String jobs = "workload: [{trace: t.csv, duration: 1}]";
    assertThatThrownBy(() -> hours("", jobs).scenario())
        .hasMessageContaining("does not cover the dates of t.csv")
        .hasMessageContaining("Set start");
    assertThat(carbonOf(hours("start: 2024-06-03 02:00", jobs)).at(0)).isEqualTo(300);
  }

  @Test
  void aRunSaysHowItReadASeriesAndHowOftenItRepeats() {
    Workload workload = hours("", "workload: [{jobs: [{duration: 1}]}]").scenario().workload();
    jobs(workload);
    assertThat(String.join(" ", workload.notes().assumptions()))
        .contains(
            "s.csv: carbon is read from 'co2' in g/kWh",
            "every 1h from 2024-06-03T00:00Z to 2024-06-03T03:00Z",
            "in UTC, since no zone is set");
    assertThat(workload.notes().repeats(3 * 3600)).isEmpty();
    assertThat(workload.notes().repeats(48 * 3600))
        .singleElement()
        .asString()
        .contains("s.csv", "played 16 times");
  }

  @Test
  void inspectTellsASeriesFromCountsOfCalls() {
    String rows = "\n2024-06-03 00:00,100\n2024-06-03 00:30,300\n";
    SeriesInspection found =
        new FileInspector(write(folder, "s.csv", "time,Price EUR/MWh" + rows), Map.of()).series();
    assertThat(found)
        .extracting(
            SeriesInspection::format,
            SeriesInspection::stepSeconds,
            SeriesInspection::to,
            SeriesInspection::max)
        .containsExactly("price", 1800.0, "2024-06-03T01:00Z", 0.3);
    assertThat(new FileInspector(write(folder, "s.csv", "time,calls" + rows), Map.of()).series())
        .isNull();
  }

  private ScenarioFile hours(String keys, String rest) {
    return scenario(
        "carbon",
        "time,co2~2024-06-03 00:00,100~2024-06-03 01:00,200~2024-06-03 02:00,300",
        keys,
        rest);
  }

  private HourlySeries price(String text, String keys) {
    return scenario("electricityPrice", text, keys, "")
        .scenario()
        .federation()
        .site(0)
        .tariff()
        .electricityPrice();
  }

  private HourlySeries carbon(String text, String keys) {
    return carbonOf(scenario("carbon", text, keys, ""));
  }

  private static HourlySeries carbonOf(ScenarioFile file) {
    return file.scenario().federation().site(0).tariff().carbon();
  }

  private ScenarioFile scenario(String key, String text, String keys, String rest) {
    write(folder, "s.csv", text.replace('~', '\n'));
    return ScenarioFile.parse(
        "sites: [{name: a, " + key + ": {file: s.csv, " + keys + "}}]\n" + rest, folder);
  }
}
