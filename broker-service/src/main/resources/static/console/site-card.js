// @ts-check
// One site: its state, its servers, its load, and the buttons that drain and kill it.

import { call } from "./api.js";
import { confirmed } from "./confirm.js";
import { MOST_COLOURS, act, html, setText, siteColour } from "./dom.js";
import { clock, counted, metric, percent, plain, siteLabels } from "./format.js";
import { silent } from "./types.js";

/** @import { Federation, Site } from "./types.js" */

const POWER_STATES = /** @type {const} */ (["busy", "idle", "waking", "asleep"]);

/** More servers than this are drawn as shares of one bar. */
const MOST_DRAWN = 48;

/** The longest that a site shows as killed. The broker detects a dead site sooner. */
const NOTICE_MILLIS = 15_000;

const KILL_WARNING = "Its calls are dropped, and its batch jobs start over.";

const MEANINGS = {
  "in-service": "",
  drained: "Takes no new work.",
  joining: "Not heard from yet.",
  suspect: "Silent, so it gets no new work.",
  lost: "Its jobs have been given up.",
  stopping: "Signing off. Takes no new work.",
  stopped: "Signed off. Holds and draws nothing.",
  killed: "The broker has not noticed yet.",
};

export class SiteCard {
  #badge = html("span");
  #servers = html("div", { role: "img" });
  #load = html("i");
  #cores = html("span");
  #watts = html("b");
  #work = html("p", { className: "quiet" });
  #meaning = html("p", { className: "meaning" });
  #drain = html("button");
  #kill = html("button", { className: "danger" });
  #output = html("output");
  #killedAt = -Infinity;

  /** @param {Federation} federation @param {number} index */
  constructor(federation, index) {
    const name = federation.sites[index];
    const label = siteLabels(federation.sites)[index];
    const number = label === name ? "" : html("span", { className: "quiet" }, `${label} `);
    this.#kill.hidden = !federation.canKillSites;
    this.element = html(
      "article",
      { className: "panel site", ariaLabel: name },
      html("header", {}, html("h3", {}, number, name), this.#badge),
      this.#servers,
      html("div", { className: "load" }, this.#load),
      html("p", { className: "figures" }, this.#cores, this.#watts),
      this.#meaning,
      html("footer", {}, this.#work, this.#drain, this.#kill),
      this.#output,
    );
    this.element.classList.toggle("compact", federation.sites.length > MOST_COLOURS);
    this.element.style.setProperty("--site", `var(${siteColour(index, federation.sites.length)})`);
  }

  /** @param {Site} site */
  show(site) {
    if (silent(site)) this.#killedAt = -Infinity;
    const killed = performance.now() - this.#killedAt < NOTICE_MILLIS;
    const state = killed ? "killed" : site.state;
    const unheard = killed || silent(site);
    const down = unheard || state === "stopped";
    this.element.dataset.state = state;
    this.element.classList.toggle("silent", unheard);
    this.#badge.className = `badge ${state}`;
    setText(this.#badge, state.replace("-", " "));
    this.#showServers(site.servers);
    this.#load.style.width = `${Math.min(100, 100 * site.utilization)}%`;
    setText(this.#cores, `${percent(site.utilization)} full, ${plain(site.usedCores)} of ${plain(site.cores)} cores`);
    setText(this.#watts, metric(site.watts, "W"));
    setText(
      this.#work,
      `${plain(site.running)} running, ${plain(site.queued)} queued; ${counted(site.calls, "call")} in all`,
    );
    const age = unheard && state !== "joining" ? ` Last heard at ${clock(site.reportedAt)}.` : "";
    setText(this.#meaning, MEANINGS[state] + age);
    this.#offer(this.#drain, site.drained ? "Resume" : "Drain", site);
    this.#offer(this.#kill, down ? "Revive" : "Kill", site);
    this.#kill.classList.toggle("danger", !down);
  }

  /** @param {Site["servers"]} servers */
  #showServers(servers) {
    const label = `Servers: ${POWER_STATES.map((state) => `${servers[state]} ${state}`).join(", ")}`;
    if (this.#servers.ariaLabel === label) return;
    const each = servers.total <= MOST_DRAWN;
    Object.assign(this.#servers, { ariaLabel: label, title: label });
    this.#servers.className = each ? "servers" : "servers shares";
    this.#servers.replaceChildren(
      ...POWER_STATES.flatMap((state) =>
        Array.from({ length: each ? servers[state] : Math.min(1, servers[state]) }, () => {
          const server = html("i", { className: `server ${state}` });
          if (!each) server.style.flexGrow = String(servers[state]);
          return server;
        }),
      ),
    );
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {"Drain" | "Resume" | "Kill" | "Revive"} verb
   * @param {Site} site
   */
  #offer(button, verb, site) {
    setText(button, verb);
    button.ariaLabel = `${verb} ${site.name}`;
    button.onclick = () =>
      act(this.#output, async () => {
        if (verb === "Kill" && !(await confirmed(`Kill ${site.name}?`, KILL_WARNING, "Kill"))) return "";
        const path = `/sites/${encodeURIComponent(site.name)}/${verb.toLowerCase()}`;
        const changed = await call(path, "POST");
        if (button === this.#kill) this.#killedAt = verb === "Kill" ? performance.now() : -Infinity;
        this.show(changed ?? site);
        return "";
      });
  }
}
