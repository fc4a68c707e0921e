// @ts-check
// What the latency and power charts show.

import { MOST_COLOURS, siteColour } from "./dom.js";
import { metric, seconds } from "./format.js";
import { LOGARITHMIC, TimeChart } from "./time-chart.js";
import { settingsOf, silent } from "./types.js";

/** @import { Federation, InForce, Site, Summary } from "./types.js" */

const WAITS = /** @type {const} */ ([
  { label: "Calls p50", of: "callSetupSeconds", statistic: "p50", colour: "--calls" },
  { label: "p99", of: "callSetupSeconds", statistic: "p99", colour: "--calls", dashed: true },
  { label: "Batch p50", of: "batchWaitSeconds", statistic: "p50", colour: "--batch" },
  { label: "p99", of: "batchWaitSeconds", statistic: "p99", colour: "--batch", dashed: true },
]);

/** A logarithmic scale has no 0. */
const LEAST_WAIT_SECONDS = 0.001;

export class Charts {
  /** @type {InForce | undefined} */
  #inForce;

  /** @param {Federation} federation */
  constructor({ sites, speed }) {
    this.bySite = sites.length <= MOST_COLOURS;
    this.latency = new TimeChart("#latency", WAITS, seconds, speed, {
      distr: LOGARITHMIC,
      range: (_, least, most) => [
        10 ** Math.floor(Math.log10(Math.min(0.1, least || 0.1))),
        10 ** Math.ceil(Math.log10(Math.max(1, most || 1))),
      ],
    });
    this.power = new TimeChart(
      "#power",
      [
        { label: "Total", colour: "--text" },
        ...(this.bySite ? sites : []).map((label, site) => ({
          label,
          colour: siteColour(site, sites.length),
          filled: true,
        })),
      ],
      (watts) => metric(watts, "W"),
      speed,
      { range: (_, __, most) => [0, 1.3 * (most || 100)] },
    );
  }

  /**
   * @param {number} time
   * @param {Site[]} sites
   * @param {Summary} summary
   * @param {InForce} inForce
   */
  add(time, sites, { now, recent }, inForce) {
    const moment = { time, mark: this.#change(inForce), troubled: now.silentSites > 0 };
    const bySite = this.bySite ? sites.map((site) => (silent(site) ? null : site.watts)) : [];
    this.power.add({ ...moment, values: [now.watts, ...bySite] });
    this.latency.add({
      ...moment,
      values: WAITS.map(({ of, statistic }) => {
        const wait = recent[of]?.[statistic];
        return wait === undefined ? null : Math.max(LEAST_WAIT_SECONDS, wait);
      }),
    });
  }

  interrupt() {
    this.power.interrupt();
    this.latency.interrupt();
  }

  /** A label for the policy change since the last call, or "". @param {InForce} now */
  #change(now) {
    const before = this.#inForce ?? now;
    this.#inForce = now;
    if (before.policy !== now.policy) return now.policy;
    if (before.powerPolicy !== now.powerPolicy) return now.powerPolicy;
    return settingsOf(before) === settingsOf(now) ? "" : "parameters";
  }
}
