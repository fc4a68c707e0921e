// @ts-check
// The newest jobs, a page at a time.

import { call } from "./api.js";
import { addOptions, badge, find, html, messageOf, setText } from "./dom.js";
import { clock, kindName, plain, seconds } from "./format.js";
import { END_STATES, OPEN_STATES } from "./types.js";

/** @import { Job } from "./types.js" */
/** @typedef {Pick<Job, "state" | "site" | "home">} Whereabouts */

const PAGE_SIZE = 12;

export class JobList {
  #filters = find("#filters", HTMLFormElement);
  #rows = find("#jobs", HTMLElement);
  #note = find("#jobs-note", HTMLElement);
  #older = find("#older", HTMLButtonElement);
  #newest = find("#newest", HTMLButtonElement);
  #after = "";
  #next = "";
  #requests = 0;
  #loading = false;
  #pointedAt = false;
  /** The rows on the page, by id. @type {Map<string, HTMLTableRowElement>} */
  #shown = new Map();

  /** @param {string[]} places sites and clouds @param {(id: string) => void} open */
  constructor(places, open) {
    this.open = open;
    addOptions(find("[name=state]", HTMLSelectElement, this.#filters), [
      ...OPEN_STATES,
      ...END_STATES,
    ]);
    addOptions(find("[name=site]", HTMLSelectElement, this.#filters), places);
    this.#filters.onsubmit = (event) => event.preventDefault();
    this.#filters.oninput = () => this.#turnTo("");
    this.#newest.onclick = () => this.#turnTo("");
    this.#older.onclick = () => this.#next && this.#turnTo(this.#next);
    this.#rows.onpointerenter = () => (this.#pointedAt = true);
    this.#rows.onpointerleave = () => (this.#pointedAt = false);
  }

  tick() {
    if (this.#held()) setText(this.#note, "No rows are added while you are in the list.");
    else if (!this.#loading) this.#load(false);
  }

  /** Keeps a row true while the list is paused. @param {string} id @param {Whereabouts} job */
  update(id, job) {
    const row = this.#shown.get(id);
    if (!row || END_STATES.includes(row.dataset.state ?? "")) return;
    showWhereabouts(row, job);
  }

  /** Whether refreshing is paused: a row is hovered or focused, or a job's dialog is open. */
  #held() {
    return this.#pointedAt || document.querySelector("#jobs :focus-visible, #job[open]") !== null;
  }

  /** @param {string} after */
  #turnTo(after) {
    this.#after = after;
    this.#load(true);
  }

  /** @param {boolean} asked whether the user has just asked for other rows */
  async #load(asked) {
    const request = ++this.#requests;
    const query = new URLSearchParams({ order: "newest", limit: String(PAGE_SIZE) });
    new FormData(this.#filters).forEach((value, name) => value && query.set(name, String(value)));
    const filtered = query.size > 2;
    if (this.#after) query.set("after", this.#after);
    this.#loading = true;
    try {
      /** @type {{jobs: Job[], next: string | null}} */
      const { jobs, next } = await call(`/jobs?${query}`);
      if (request !== this.#requests || (!asked && this.#held())) return;
      this.#next = next ?? "";
      this.#shown = new Map(jobs.map((job) => [job.id, this.#row(job)]));
      this.#rows.replaceChildren(...this.#shown.values());
      // Not `disabled`, which would take the keyboard's focus away.
      this.#older.ariaDisabled = String(!next);
      this.#newest.ariaDisabled = String(!this.#after);
      const none = filtered ? "No job matches." : "No jobs yet. Submit some work to see it here.";
      setText(this.#note, jobs.length > 0 ? "Choose a job to see its history." : none);
    } catch (error) {
      setText(this.#note, messageOf(error));
    } finally {
      if (request === this.#requests) this.#loading = false;
    }
  }

  /** @param {Job} job */
  #row(job) {
    /** @param {string} text */
    const figure = (text) => html("td", { className: "wide number" }, text);
    const row = html(
      "tr",
      { onclick: () => this.open(job.id) },
      html("td", {}, html("button", { className: "id", title: job.id }, job.id)),
      html("td", { className: "wide" }, kindName(job.kind)),
      html("td", { className: "state" }),
      html("td", { className: "place" }),
      figure(plain(job.cores)),
      figure(clock(job.arrival)),
      figure(job.waitSeconds === undefined ? "–" : seconds(job.waitSeconds)),
      figure(job.duration === undefined ? "" : seconds(job.duration)),
    );
    showWhereabouts(row, job);
    return row;
  }
}

/** @param {HTMLTableRowElement} row @param {Whereabouts} job */
function showWhereabouts(row, { state, site, home }) {
  row.dataset.state = state;
  find(".state", HTMLElement, row).replaceChildren(badge(state));
  const from = site === home ? "" : `${site ? " " : ""}from ${home}`;
  find(".place", HTMLElement, row).replaceChildren(
    site ?? "",
    html("span", { className: "quiet" }, from),
  );
}
