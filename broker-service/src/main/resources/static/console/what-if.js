// @ts-check
// Replays past traffic under other policies, shows them beside what happened, and applies one.

import { call, request } from "./api.js";
import { act, find, html, setText } from "./dom.js";
import { clock, energy, metric, percent, plain, seconds } from "./format.js";

/** @import { Choice, Figures, WhatIf, WhatIfAnswer } from "./types.js" */

const POLL_MILLIS = 250;
const FIRST_CHOSEN = ["local", "least-loaded", "power-of-two", "pa-adroc", "forecast-pack"];

/** Each column's heading, its figure's path in a result, and how that is written.
 * @type {[string, string, (value: number) => string][]} */
const COLUMNS = [
  ["Energy", "totalEnergyJoules", energy],
  ["Carbon", "carbonGrams", (grams) => metric(grams, "g")],
  ["Cost", "cost", plain],
  ["Calls lost", "calls.lostShare", percent],
  ["Set-up p99", "calls.setupSeconds.p99", seconds],
  ["Batch wait", "batch.waitSeconds.mean", seconds],
];

export class WhatIfPanel {
  #form = find("#what-if-question", HTMLFormElement);
  #output = find("output", HTMLOutputElement, this.#form);
  #stop = find("#what-if-stop", HTMLButtonElement);
  #applied = find("#what-if-answer output", HTMLOutputElement);
  #reportUrl = "";

  /** @param {Choice[]} policies */
  constructor(policies) {
    find("#what-if-policies", HTMLElement).append(
      ...policies.map(({ name, summary }) =>
        html(
          "label",
          { title: summary },
          html("input", { type: "checkbox", name: "policy", value: name, checked: FIRST_CHOSEN.includes(name) }),
          name,
        ),
      ),
    );
    const summarise = () =>
      setText(find("summary", HTMLElement, this.#form), `Policies: ${this.#chosen().join(", ") || "none chosen"}`);
    this.#form.oninput = summarise;
    summarise();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      act(this.#output, () => this.#ask().finally(() => (this.#stop.hidden = true)));
    };
  }

  #chosen() {
    return new FormData(this.#form).getAll("policy").map(String);
  }

  async #ask() {
    const fields = new FormData(this.#form);
    const { time } = await call("/federation");
    const from = time - Number(fields.get("length"));
    const question = { policies: this.#chosen(), from: from > 0 ? from : undefined, to: time, rank: fields.get("rank") };
    /** @type {WhatIf} */
    let study = await call("/what-if", "POST", question);
    const path = `/what-if/${study.id}`;
    this.#stop.hidden = false;
    // If the broker is away, the polling below says so.
    this.#stop.onclick = () => call(path, "DELETE").catch(() => {});
    while (study.state === "running") {
      this.#output.classList.remove("failed");
      setText(this.#output, `Running: ${Math.round(100 * study.progress)}%`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
      study = await call(path);
    }
    if (study.error) throw new Error(`It failed: ${study.error}`);
    if (!study.result) return "Stopped.";
    await this.#linkReport(`${path}/report`);
    this.#show(study, study.result);
    return "";
  }

  /** A plain link could not send the token. @param {string} path */
  async #linkReport(path) {
    const page = await (await request(path)).blob();
    URL.revokeObjectURL(this.#reportUrl);
    this.#reportUrl = URL.createObjectURL(page);
    find("#what-if-report", HTMLAnchorElement).href = this.#reportUrl;
  }

  /** @param {WhatIf} study @param {WhatIfAnswer} answer */
  #show({ from, to }, { actual, policies, best, replay, findings }) {
    const all = [actual, ...policies.map(({ figures }) => figures)];
    const columns = COLUMNS.filter(([, path]) => all.some((figures) => path in figures));
    /** @param {string} className @param {(Node | string)[]} heading @param {Figures} figures @param {Node[]} controls */
    const row = (className, heading, figures, ...controls) =>
      html(
        "tr",
        { className },
        html("th", { scope: "row" }, ...heading),
        ...columns.map(([name, path, format]) => {
          const cell = html("td", { className: "number" }, path in figures ? format(figures[path]) : "–");
          cell.dataset.name = name;
          cell.classList.toggle("absent", !(path in figures));
          return cell;
        }),
        html("td", { className: "apply" }, ...controls),
      );
    /** @param {string} tone @param {string} text */
    const tag = (tone, text) => html("span", { className: `badge ${tone}` }, text);
    const replayed = policies.find(({ inForce }) => inForce)?.figures ?? {};
    const floor = Object.fromEntries(
      [["totalEnergyJoules", "floor.energyJoules"], ["carbonGrams", "floor.carbonGrams"]]
        .filter(([, path]) => path in replayed)
        .map(([column, path]) => [column, replayed[path]]),
    );
    find("#what-if-answer table", HTMLTableElement).replaceChildren(
      html("caption", { className: "quiet" }, `From ${clock(from)} to ${clock(to)}`),
      html(
        "thead",
        {},
        html("tr", {}, html("th", {}, "Policy"), ...columns.map(([name]) => html("th", { className: "number" }, name)), html("td")),
      ),
      html(
        "tbody",
        {},
        row("actual", ["What happened"], actual),
        ...policies.map(({ label, inForce, meetsGoals, figures, change }) =>
          row(
            "",
            [
              label,
              label === best ? tag("completed", "best") : "",
              inForce ? tag("running", "was in force") : "",
              meetsGoals ? "" : tag("queued", "serves less"),
            ],
            figures,
            html("button", { ariaLabel: `Apply ${label}`, onclick: () => this.#apply(label, change) }, "Apply"),
          ),
        ),
        row("floor quiet", ["The floor"], floor),
      ),
    );
    setText(find("#what-if-conclusion", HTMLElement), findings.conclusions[0]);
    setText(find("#what-if-replay", HTMLElement), replay.sentence);
    this.#applied.replaceChildren();
    find("#what-if-answer", HTMLElement).hidden = false;
  }

  /** @param {string} label @param {unknown} change */
  #apply(label, change) {
    return act(this.#applied, async () => {
      const { waiting } = await call("/policy", "PUT", change);
      return waiting
        ? `Applied ${label}. It takes over at ${clock(waiting.until)}, when the servers have woken.`
        : `Applied ${label}.`;
    });
  }
}
