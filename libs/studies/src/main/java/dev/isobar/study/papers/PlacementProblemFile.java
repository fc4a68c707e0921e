package dev.isobar.study.papers;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads a placement problem, and poses it to {@code csp-migration} as a scenario. */
public final class PlacementProblemFile {
  private static final int MAX_MACHINES = 1_000;
  private static final int MAX_TASKS = 100_000;
  private static final int MAX_PARTNERS = 1_000;
  private static final long MAX_BYTES = 32L << 20;
  private static final double MAX_MESSAGES = 1e9;
  private static final List<String> FIELDS =
      List.of(
          "machines",
          "slotsPerMachine",
          "moveCost",
          "startMachine",
          "pinned",
          "messages",
          "optimum");

  private PlacementProblemFile() {}

  private static PlacementProblem parse(JsonNode root) {
    InvalidField.require(root.isObject(), "the file", "must hold a JSON object");
    for (String field : root.propertyNames()) {
      InvalidField.require(
          FIELDS.contains(field),
          Table.printable(field),
          "is unknown; the fields are " + String.join(", ", FIELDS));
    }
    int machines = whole(root.path("machines"), "machines", 1, MAX_MACHINES);
    int slots = whole(root.path("slotsPerMachine"), "slotsPerMachine", 1, MAX_TASKS);
    double moveCost = number(root.path("moveCost"), "moveCost", 0, MAX_MESSAGES);
    Double optimum =
        root.hasNonNull("optimum")
            ? number(root.path("optimum"), "optimum", 0, Long.MAX_VALUE)
            : null;
    Site[] sites =
        IntStream.range(0, machines)
            .mapToObj(index -> Site.of("machine-" + index, 1, slots))
            .toArray(Site[]::new);
    PolicyChoice policy =
        new PolicyChoice(
            Papers.CSP_MIGRATION,
            Map.of(
                "window",
                CrossSiteMessages.WINDOW_SECONDS + "s",
                "moveCost",
                Double.toString(moveCost)));
    Scenario scenario =
        new Scenario(
            "instance",
            1,
            Federation.of(sites),
            new PolicyPair(policy, null),
            Workload.of(jobs(root, machines, slots)),
            List.of());
    return new PlacementProblem(scenario, moveCost, optimum);
  }

  public static PlacementProblem read(Path file) {
    try {
      if (!Files.isRegularFile(file)) {
        throw new BadInput("no such file");
      }
      InvalidField.require(Files.size(file) <= MAX_BYTES, "the file", "is over 32 MB");
      return parse(Json.mapper().readTree(Files.readAllBytes(file)));
    } catch (JacksonException e) {
      throw new BadInput(
          file
              + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr())
              + ": not valid JSON: "
              + Table.printable(e.getOriginalMessage()));
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read: " + e);
    } catch (BadInput e) {
      throw new BadInput(file + ": " + e.getMessage());
    }
  }

  /** One job a task, long enough for one window and the moves that follow it. */
  private static List<Job> jobs(JsonNode root, int machines, int slots) {
    JsonNode starts = root.path("startMachine");
    InvalidField.require(
        starts.isArray() && !starts.isEmpty() && starts.size() <= MAX_TASKS,
        "startMachine",
        "must be a list of 1 to 100,000 machine numbers");
    int tasks = starts.size();
    BitSet pinned = new BitSet();
    for (JsonNode task : list(root, "pinned")) {
      pinned.set(whole(task, "a task in pinned", 0, tasks - 1));
    }
    Map<Integer, Map<String, Double>> talks = talks(list(root, "messages"), tasks);
    int[] used = new int[machines];
    List<Job> jobs = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      int machine = whole(starts.path(task), "startMachine[" + task + "]", 0, machines - 1);
      InvalidField.require(
          ++used[machine] <= slots,
          "startMachine",
          "puts more tasks on machine " + machine + " than it has slots");
      JobOptions options =
          JobOptions.builder()
              .pinned(pinned.get(task))
              .talksTo(talks.getOrDefault(task, Map.of()))
              .build();
      jobs.add(
          Job.builder()
              .origin(machine)
              .duration(1.5 * CrossSiteMessages.WINDOW_SECONDS)
              .options(options)
              .build(Integer.toString(task)));
    }
    return jobs;
  }

  private static Map<Integer, Map<String, Double>> talks(JsonNode rows, int tasks) {
    Map<Integer, Map<String, Double>> talks = new HashMap<>();
    for (int index = 0; index < rows.size(); index++) {
      JsonNode row = rows.path(index);
      String field = "messages[" + index + "]";
      InvalidField.require(row.isArray() && row.size() == 3, field, "must be [task, task, count]");
      int from = whole(row.path(0), field + "[0]", 0, tasks - 1);
      int to = whole(row.path(1), field + "[1]", 0, tasks - 1);
      double count = number(row.path(2), field + "[2]", 0, MAX_MESSAGES);
      Map<String, Double> partners = talks.computeIfAbsent(from, task -> new HashMap<>());
      partners.merge(Integer.toString(to), count / CrossSiteMessages.WINDOW_SECONDS, Double::sum);
      InvalidField.require(
          partners.size() <= MAX_PARTNERS,
          field,
          "has task " + from + " send to more than 1,000 others");
    }
    return talks;
  }

  private static JsonNode list(JsonNode root, String field) {
    InvalidField.require(
        !root.hasNonNull(field) || root.path(field).isArray(), field, "must be a list");
    return root.path(field);
  }

  private static int whole(JsonNode value, String field, int min, int max) {
    double number = number(value, field, min, max);
    InvalidField.require(number == Math.rint(number), field, "must be a whole number");
    return (int) number;
  }

  private static double number(JsonNode value, String field, double min, double max) {
    InvalidField.require(
        value.isNumber(), field, value.isMissingNode() ? "is required" : "must be a number");
    double number = value.numberValue().doubleValue();
    InvalidField.requireBetween(field, number, min, max);
    return number;
  }
}
