// @ts-check
// One job with its history, followed until it ends.

import { call, jobPath } from "./api.js";
import { confirmed } from "./confirm.js";
import { act, badge, find, html, messageOf, setText } from "./dom.js";
import { clock, kindName, plain, seconds } from "./format.js";
import { END_STATES } from "./types.js";

/** @import { Job, Step } from "./types.js" */

const MOST_LINKS = 20;

export class JobDialog {
  #dialog = find("#job", HTMLDialogElement);
  #facts = find("#job-facts", HTMLElement);
  #history = find("#job-history", HTMLElement);
  #cancel = find("#job-cancel", HTMLButtonElement);
  #output = find("output", HTMLOutputElement, this.#dialog);
  #id = "";
  /** @type {Job | undefined} */
  #shown;

  /** @param {(job: Job) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#cancel.onclick = () =>
      act(this.#output, async () => {
        const id = this.#id;
        const isCall = this.#shown?.kind === "voip";
        const verb = isCall ? "Hang up" : "Cancel";
        if (await confirmed(`${verb} ${id}?`, "It ends now, and cannot be resumed.", "End it")) {
          this.#show(await (isCall ? call(`${jobPath(id)}/hangup`, "POST") : call(jobPath(id), "DELETE")));
        }
        return "";
      });
  }

  /** @param {string} id */
  open(id) {
    this.#id = id;
    this.#shown = undefined;
    this.#cancel.hidden = true;
    setText(find("#job-title", HTMLElement), id);
    for (const part of [this.#facts, this.#history, this.#output]) part.replaceChildren();
    // A link to another job has just been removed, and the focus with it.
    if (this.#dialog.open) find("button", HTMLButtonElement, this.#dialog).focus();
    else this.#dialog.showModal();
    this.tick();
  }

  async tick() {
    if (!this.#dialog.open || this.#ended()) return;
    const id = this.#id;
    try {
      this.#show(await call(jobPath(id)));
    } catch (error) {
      if (id === this.#id) setText(this.#output, messageOf(error));
    }
  }

  #ended() {
    return END_STATES.includes(this.#shown?.state ?? "");
  }

  /** @param {Job} job */
  #show(job) {
    const same = JSON.stringify(job) === JSON.stringify(this.#shown);
    if (job.id !== this.#id || same || this.#ended()) return;
    this.#shown = job;
    this.onChange(job);
    this.#output.replaceChildren();
    this.#facts.replaceChildren(
      ...factsOf(job, (id) => this.open(id)).flatMap(([name, value]) =>
        value ? [html("div", {}, html("dt", {}, name), html("dd", {}, value))] : [],
      ),
    );
    this.#history.replaceChildren(...job.history.map((step) => stepOf(step, job)));
    this.#cancel.hidden = this.#ended();
    setText(this.#cancel, job.kind === "voip" ? "Hang up" : "Cancel job");
  }
}

/**
 * @param {Job} job
 * @param {(id: string) => void} open shows another job
 * @returns {[string, Node | string | false | undefined][]}
 */
function factsOf(job, open) {
  const parents = Array.isArray(job.after) ? job.after : Object.keys(job.after ?? {});
  const { workflow, waitSeconds, waitedFor } = job.dependencies ?? {};
  return [
    ["State", badge(job.state)],
    ["Kind", kindName(job.kind)],
    ["Home", job.home],
    ["Arrived", clock(job.arrival)],
    ["Cores", plain(job.cores)],
    ["Duration", job.duration === undefined ? "not known" : seconds(job.duration)],
    ["Lease ends", job.leaseEnd !== undefined && clock(job.leaseEnd)],
    ["Address", job.address],
    ["Workflow", workflow],
    ["After", parents.length > 0 && linksTo(parents, open)],
    [
      waitSeconds === undefined ? "Cancelled by" : "Last waited for",
      waitedFor !== undefined && linksTo([waitedFor], open),
    ],
    ["Waited for jobs", parents.length > 0 && waitSeconds !== undefined && seconds(waitSeconds)],
    ["Waited", job.waitSeconds !== undefined && seconds(job.waitSeconds)],
    ["Waited for data", job.transfer && seconds(job.transfer.seconds)],
    ["Flow time", job.flowSeconds !== undefined && seconds(job.flowSeconds)],
    ["Group", job.group],
    ["Migrations", job.migrations > 0 && plain(job.migrations)],
    ["Cost", job.cost > 0 && plain(job.cost)],
    ["Codec", job.codec],
    ["Voice quality", job.mos !== undefined && `MOS ${plain(job.mos)}`],
    ["Reason", job.reason],
    ["Result", job.result],
  ];
}

/** @param {string[]} ids @param {(id: string) => void} open */
function linksTo(ids, open) {
  const links = ids
    .slice(0, MOST_LINKS)
    .map((id) => html("button", { type: "button", className: "link", onclick: () => open(id) }, id));
  const more = ids.length - links.length;
  return html("span", { className: "job-links" }, ...links, more > 0 ? `and ${plain(more)} more` : "");
}

/** @param {Step} step @param {Job} job */
function stepOf(step, job) {
  const details = [
    step.site && `on ${step.site}`,
    step.attempt > 1 && `attempt ${step.attempt}`,
    step.reason,
    step.note,
  ];
  return html(
    "li",
    {},
    html("span", { className: "quiet number" }, `+${seconds(Math.max(0, step.at - job.arrival))}`),
    badge(step.state),
    html("span", {}, details.filter(Boolean).join(", ")),
  );
}
