// @ts-check
// The figures at the top of the page. Each is read from `/summary`, and none is computed here.

import { find, html } from "./dom.js";
import { counted, energy, metric, percent, plain } from "./format.js";

/** @import { Summary } from "./types.js" */

/** Short enough for its column. @param {number} jobs */
const count = (jobs) => (jobs < 1e6 ? plain(jobs) : metric(jobs, ""));

/** @param {Summary} summary */
export function showTotals({ now, jobs, calls, totalEnergyJoules, carbonGrams }) {
  /** @param {string[]} states */
  const ended = (...states) =>
    states.filter((state) => jobs[state] > 0).map((state) => `${plain(jobs[state])}\u00a0${state}`);
  const onClouds = now.jobs.clouds
    .filter(({ running }) => running > 0)
    .map(({ name, running }) => `${plain(running)} on ${name}`);
  const lostShare = calls.offered > 0 ? calls.lostShare : null;
  const lostCalls = ended("blocked", "dropped");
  const unserved = ended("rejected", "failed");
  find("#totals", HTMLElement).replaceChildren(
    total(
      "Power",
      metric(now.watts, "W"),
      now.silentSites > 0
        ? [`with the last figures of ${counted(now.silentSites, "silent site")}`]
        : [`${plain(now.servers.total - now.servers.asleep)} of ${plain(now.servers.total)} servers on`],
      now.silentSites > 0,
    ),
    total("Energy", energy(totalEnergyJoules), [
      carbonGrams === null ? "carbon unknown" : `${plain(carbonGrams / 1000)} kg CO₂e`,
    ]),
    total("Running", count(now.jobs.running), [counted(now.jobs.calls, "call"), ...onClouds]),
    total("Waiting", count(now.jobs.waiting), [
      now.jobs.interrupted > 0 ? `and ${plain(now.jobs.interrupted)} interrupted` : "not yet started",
    ]),
    total(
      "Completed",
      count(jobs.completed),
      [`of ${plain(jobs.submitted)} submitted`, ...unserved],
      unserved.length > 0,
    ),
    total(
      "Calls lost",
      lostShare === null ? "–" : percent(lostShare),
      [`of ${plain(calls.offered)} ended`, ...lostCalls],
      lostCalls.length > 0,
    ),
  );
}

/** @param {string} name @param {string} value @param {string[]} details */
function total(name, value, details, worrying = false) {
  return html(
    "div",
    {},
    html("span", { className: "quiet" }, name),
    html("strong", {}, value),
    html("span", { className: worrying ? "failed" : "quiet" }, details.join(", ")),
  );
}
