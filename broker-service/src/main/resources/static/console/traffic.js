// @ts-check
// Summarizes the event stream as recent waits and moves, in bounded memory.

import { END_STATES } from "./types.js";

/** @import { JobEvent, Kind } from "./types.js" */
/** @typedef {{from: string, to: string, jobs: number}} Route */

const MOST_REMEMBERED = 100_000;
const WAIT_WINDOW_SECONDS = 10;
const ROUTE_WINDOW_SECONDS = 60;

/** Waits are counted in geometric buckets with this ratio. */
const BUCKET_RATIO = 1.02;
const LEAST_WAIT = 0.001;

/** Counts by key over the last seconds of wall time. @template Key */
class Recent {
  /** @type {Map<number, Map<Key, number>>} */
  #bySecond = new Map();

  /** @param {number} seconds */
  constructor(seconds) {
    this.seconds = seconds;
  }

  /** @param {Key} key */
  count(key) {
    const now = Math.floor(performance.now() / 1000);
    let counts = this.#bySecond.get(now);
    if (!counts) {
      this.#forgetOld();
      this.#bySecond.set(now, (counts = new Map()));
    }
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  totals() {
    this.#forgetOld();
    /** @type {Map<Key, number>} */
    const totals = new Map();
    for (const counts of this.#bySecond.values()) {
      counts.forEach((count, key) => totals.set(key, (totals.get(key) ?? 0) + count));
    }
    return [...totals];
  }

  #forgetOld() {
    for (const second of this.#bySecond.keys()) {
      if (second < performance.now() / 1000 - this.seconds) this.#bySecond.delete(second);
    }
  }
}

export class Traffic {
  /** Where each open job last was, which at first is its home.
   * @type {Map<string, {place: string, started: boolean}>} */
  #open = new Map();

  /** @type {Record<Kind, Recent<number>>} */
  #waits = { batch: new Recent(WAIT_WINDOW_SECONDS), voip: new Recent(WAIT_WINDOW_SECONDS) };

  /** @type {Recent<string>} */
  #moves = new Recent(ROUTE_WINDOW_SECONDS);

  /** @param {(from: string, to: string) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /** Forgets the open jobs when the stream connects or breaks, since some may have ended.
   * @param {boolean} following */
  restart(following) {
    this.#open.clear();
    document.body.dataset.events = following ? "followed" : "missed";
  }

  /** @param {JobEvent} event */
  take(event) {
    const known = this.#open.get(event.job);
    if (END_STATES.includes(event.state)) {
      this.#open.delete(event.job);
      return;
    }
    const before = known?.place ?? event.from ?? event.site ?? event.home;
    if (event.site && event.site !== before) {
      this.#moves.count(JSON.stringify([before, event.site]));
      this.onMove(before, event.site);
    }
    // For a job not seen before, an event with `from` or `reason` is not its first start.
    const unstarted =
      event.attempt === 1 && (known ? !known.started : !event.from && !event.reason);
    if (event.state === "running" && unstarted) {
      const wait = Math.max(LEAST_WAIT, event.at - event.arrival);
      this.#waits[event.kind].count(
        Math.round(Math.log(wait / LEAST_WAIT) / Math.log(BUCKET_RATIO)),
      );
    }
    if (known || this.#open.size < MOST_REMEMBERED) {
      const started = event.state === "running" || (known?.started ?? false);
      this.#open.set(event.job, { place: event.site ?? before, started });
    }
  }

  /** A percentile of the waits of jobs that have just started, or null if none has.
   * @param {Kind} kind @param {number} share */
  wait(kind, share) {
    const buckets = this.#waits[kind].totals().sort(([a], [b]) => a - b);
    let left = share * buckets.reduce((all, [, count]) => all + count, 0);
    const found = buckets.find(([, count]) => (left -= count) <= 0);
    return found ? LEAST_WAIT * BUCKET_RATIO ** found[0] : null;
  }

  /** The busiest first. @returns {Route[]} */
  routes() {
    return this.#moves
      .totals()
      .sort(([, a], [, b]) => b - a)
      .map(([key, jobs]) => {
        const [from, to] = JSON.parse(key);
        return { from, to, jobs };
      });
  }
}
