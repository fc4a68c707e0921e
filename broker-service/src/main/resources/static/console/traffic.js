// @ts-check
// Summarizes the event stream as recent moves between sites, in bounded memory.

import { END_STATES } from "./types.js";

/** @import { JobEvent } from "./types.js" */
/** @typedef {{from: string, to: string, jobs: number}} Route */

const MOST_REMEMBERED = 100_000;
const WINDOW_SECONDS = 60;

export class Traffic {
  /** Where each open job last was, which at first is its home. @type {Map<string, string>} */
  #places = new Map();

  /** The jobs on each route, by the second of wall time. @type {Map<number, Map<string, number>>} */
  #moves = new Map();

  /** @param {(from: string, to: string) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /** Forgets the open jobs when the stream connects or breaks, since some may have ended.
   * @param {boolean} following */
  restart(following) {
    this.#places.clear();
    document.body.dataset.events = following ? "followed" : "missed";
  }

  /** @param {JobEvent} event */
  take(event) {
    if (END_STATES.includes(event.state)) {
      this.#places.delete(event.job);
      return;
    }
    const known = this.#places.get(event.job);
    const before = known ?? event.from ?? event.site ?? event.home;
    if (event.site && event.site !== before) {
      this.#count(JSON.stringify([before, event.site]));
      this.onMove(before, event.site);
    }
    if (known || this.#places.size < MOST_REMEMBERED) {
      this.#places.set(event.job, event.site ?? before);
    }
  }

  /** The busiest first. @returns {Route[]} */
  routes() {
    this.#forgetOld();
    /** @type {Map<string, number>} */
    const totals = new Map();
    for (const counts of this.#moves.values()) {
      counts.forEach((jobs, route) => totals.set(route, (totals.get(route) ?? 0) + jobs));
    }
    return [...totals]
      .sort(([, a], [, b]) => b - a)
      .map(([route, jobs]) => {
        const [from, to] = JSON.parse(route);
        return { from, to, jobs };
      });
  }

  /** @param {string} route */
  #count(route) {
    const now = Math.floor(performance.now() / 1000);
    let counts = this.#moves.get(now);
    if (!counts) {
      this.#forgetOld();
      this.#moves.set(now, (counts = new Map()));
    }
    counts.set(route, (counts.get(route) ?? 0) + 1);
  }

  #forgetOld() {
    for (const second of this.#moves.keys()) {
      if (second < performance.now() / 1000 - WINDOW_SECONDS) this.#moves.delete(second);
    }
  }
}
