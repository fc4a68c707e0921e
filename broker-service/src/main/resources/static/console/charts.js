// @ts-check
// What the latency and power charts show.

import { MOST_COLOURS, siteColour } from "./dom.js";
import { metric, seconds } from "./format.js";
import { LOGARITHMIC, TimeChart } from "./time-chart.js";
import { answers } from "./types.js";

/** @import { Federation, InForce, Kind, Site } from "./types.js" */

/** @type {{label: string, kind: Kind, share: number, colour: string, dashed: boolean}[]} */
const WAITS = [
  { label: "Calls p50", kind: "voip", share: 0.5, colour: "--calls", dashed: false },
  { label: "p95", kind: "voip", share: 0.95, colour: "--calls", dashed: true },
  { label: "Batch p50", kind: "batch", share: 0.5, colour: "--batch", dashed: false },
  { label: "p95", kind: "batch", share: 0.95, colour: "--batch", dashed: true },
];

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
      (this.bySite ? sites : ["Sites that answer"]).map((label, site) => ({
        label,
        colour: siteColour(site, sites.length),
        filled: true,
      })),
      (watts) => metric(watts, "W"),
      speed,
      { range: (_, __, most) => [0, 1.15 * (most || 100)] },
    );
  }

  /**
   * @param {number} time
   * @param {Site[]} sites
   * @param {import("./traffic.js").Traffic} traffic
   * @param {InForce} inForce
   */
  add(time, sites, traffic, inForce) {
    const moment = { time, mark: this.#change(inForce), troubled: !sites.every(answers) };
    const watts = sites.map((site) => (answers(site) ? site.watts : null));
    const total = watts.reduce((/** @type {number} */ all, each) => all + (each ?? 0), 0);
    this.power.add({ ...moment, values: this.bySite ? watts : [total] });
    this.latency.add({
      ...moment,
      values: WAITS.map(({ kind, share }) => traffic.wait(kind, share)),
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
    return JSON.stringify(before) === JSON.stringify(now) ? "" : "parameters";
  }
}
