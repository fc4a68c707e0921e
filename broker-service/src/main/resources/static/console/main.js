// @ts-check
// Polls the broker once a second, and updates the panels.

import { call, follow } from "./api.js";
import { Charts } from "./charts.js";
import { ignoreRepeatedPresses } from "./confirm.js";
import { find, messageOf, setText } from "./dom.js";
import { clock, plain } from "./format.js";
import { JobDialog } from "./job-dialog.js";
import { JobList } from "./job-list.js";
import { SiteMap } from "./map.js";
import { showNotices } from "./notices.js";
import { PolicyForm } from "./policy-form.js";
import { SiteCard } from "./site-card.js";
import { SubmitForm } from "./submit-form.js";
import { showTotals } from "./totals.js";
import { Traffic } from "./traffic.js";
import { WhatIfPanel } from "./what-if.js";

/** @import { Choice, Federation, InForce, Site, Summary } from "./types.js" */

const TICK_MILLIS = 1000;

class Console {
  /** @param {Federation} federation @param {Summary} summary
   * @param {{policies: Choice[], powerPolicies: Choice[]}} choices */
  constructor(federation, summary, choices) {
    const dialog = new JobDialog((job) => this.jobs.update(job.id, job));
    const clouds = summary.now.jobs.clouds.map(({ name }) => name);
    this.digest = federation.digest;
    this.time = federation.time;
    this.dialog = dialog;
    this.policy = new PolicyForm(choices);
    this.whatIf = new WhatIfPanel(choices.policies);
    this.map = new SiteMap(federation.sites);
    this.traffic = new Traffic((from, to) => this.map.send(from, to));
    this.charts = new Charts(federation);
    /** @type {JobList} */
    this.jobs = new JobList([...federation.sites, ...clouds], (id) => dialog.open(id));
    this.cards = federation.sites.map((_, site) => new SiteCard(federation, site));
    find("#sites", HTMLElement).append(...this.cards.map((card) => card.element));
    this.submit = new SubmitForm(federation.sites, (id) => dialog.open(id));
    setText(find("#scenario", HTMLElement), federation.scenario);
    document.title = `${federation.scenario} - Isobar`;
    follow(
      (event) => {
        this.traffic.take(event);
        this.jobs.update(event.job, event);
      },
      (following) => this.traffic.restart(following),
    );
  }

  /** @param {Federation} federation */
  async refresh(federation) {
    if (federation.digest !== this.digest || federation.time < this.time) {
      // Another federation or ledger answers at this address now.
      return location.reload();
    }
    this.time = federation.time;
    /** @type {[{sites: Site[]}, Summary, InForce]} */
    const [{ sites }, summary, inForce] = await Promise.all([
      call("/sites"),
      call("/summary"),
      call("/policy"),
    ]);
    const speed = federation.slowed
      ? `${plain(federation.heldSpeed)}, slowed from ${plain(federation.speed)}`
      : plain(federation.speed);
    setText(find("#clock", HTMLElement), `${clock(federation.time)} at speed ${speed}`);
    showNotices(federation, summary, inForce);
    showTotals(summary);
    this.cards.forEach((card, site) => card.show(sites[site]));
    this.policy.show(inForce);
    this.charts.add(federation.time, sites, summary, inForce);
    this.map.show(sites, this.traffic.routes());
    this.jobs.tick();
    this.dialog.tick();
  }
}

/** @param {"live" | "no broker"} link @param {string} alarm */
function showLink(link, alarm) {
  document.body.dataset.link = link;
  setText(find("#link", HTMLElement), link);
  setText(find("#alarm", HTMLElement), alarm);
}

/** @type {Console | undefined} */
let page;

async function tick() {
  try {
    /** @type {Federation} */
    const federation = await call("/federation");
    page ??= new Console(federation, await call("/summary"), await call("/policies"));
    await page.refresh(federation);
    showLink("live", "");
  } catch (error) {
    page?.charts.interrupt();
    const stale = page ? " What you see is the last that was heard." : "";
    showLink("no broker", `${messageOf(error).replace(/\.?$/, ".")}${stale} Trying again.`);
  }
}

ignoreRepeatedPresses();
for (;;) {
  if (document.hidden) page?.charts.interrupt();
  else await tick();
  await new Promise((resolve) => setTimeout(resolve, TICK_MILLIS));
}
