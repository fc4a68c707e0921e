// @ts-check
// Submits one job, or a batch of identical jobs.

import { ApiError, call, jobPath } from "./api.js";
import { act, addOptions, find, html } from "./dom.js";
import { counted } from "./format.js";

/** @import { Job } from "./types.js" */

export class SubmitForm {
  #form = find("#submit", HTMLFormElement);

  /** The jobs of a request with no clear answer. They have ids, so sending them again is harmless.
   * @type {{id: string}[] | undefined} */
  #unconfirmed;

  /** @param {string[]} sites @param {(id: string) => void} open */
  constructor(sites, open) {
    this.open = open;
    addOptions(find("[name=origin]", HTMLSelectElement, this.#form), sites);
    this.#form.oninput = () => (this.#unconfirmed = undefined);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      act(find("output", HTMLOutputElement, this.#form), () => this.#submit());
    };
  }

  async #submit() {
    const fields = new FormData(this.#form);
    const again = this.#unconfirmed !== undefined;
    const requests = this.#unconfirmed ?? requestsOf(fields);
    const first = requests[0].id;
    const earlier = !again && fields.get("job") ? await lookUp(first) : undefined;
    if (earlier) {
      return this.#report(`Nothing was sent: the job ${first} exists, and is ${earlier.state}.`, first);
    }
    this.#unconfirmed = undefined;
    /** @type {Job[]} */
    let jobs;
    try {
      jobs = await send(requests);
    } catch (error) {
      if (!(error instanceof ApiError && error.inDoubt)) throw error;
      // A batch is taken whole or not at all, so its first job tells.
      const taken = await lookUp(first).catch(() => undefined);
      if (!taken) {
        this.#unconfirmed = requests;
        return "Not confirmed: the broker may have taken it. Submit again to be sure; no job will run twice.";
      }
      jobs = [taken];
    }
    const rejected = jobs.filter((job) => job.state === "rejected");
    if (rejected.length > 0) {
      throw new Error(`${counted(rejected.length, "job")} rejected: ${rejected[0].reason}`);
    }
    const many = requests.length > 1;
    return this.#report(`Sent ${counted(requests.length, "job")}.`, first, many);
  }

  /** @param {string} text @param {string} id */
  #report(text, id, many = false) {
    const follow = html(
      "button",
      { type: "button", className: "link", onclick: () => this.open(id) },
      many ? "Follow the first" : "Follow it",
    );
    return html("span", {}, `${text} `, follow);
  }
}

/** @param {FormData} fields */
function requestsOf(fields) {
  /** @param {string} name */
  const given = (name) => String(fields.get(name) ?? "") || undefined;
  const id = given("job") ?? randomId();
  const count = Number(given("count"));
  return Array.from({ length: count }, (_, index) => ({
    id: count === 1 ? id : `${id}-${index + 1}`,
    kind: given("kind"),
    origin: given("origin"),
    duration: Number(given("duration")),
    cores: given("cores") && Number(given("cores")),
  }));
}

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
const randomId = () => `console-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

/** @param {object[]} jobs @returns {Promise<Job[]>} */
async function send(jobs) {
  if (jobs.length === 1) return [await call("/jobs", "POST", jobs[0])];
  return (await call("/jobs/batch", "POST", { jobs })).jobs;
}

/** @param {string} id @returns {Promise<Job | undefined>} */
const lookUp = (id) =>
  call(jobPath(id)).catch((error) => {
    if (!(error instanceof ApiError) || error.inDoubt) throw error;
  });
