// @ts-check
// Submits one job, or a batch of identical jobs.

import { call } from "./api.js";
import { act, addOptions, find, html } from "./dom.js";
import { counted } from "./format.js";

/** @import { Job } from "./types.js" */

/** @param {string[]} sites @param {(id: string) => void} open */
export function connectSubmitForm(sites, open) {
  const form = find("#submit", HTMLFormElement);
  addOptions(find("[name=origin]", HTMLSelectElement, form), sites);
  form.onsubmit = (event) => {
    event.preventDefault();
    act(find("output", HTMLOutputElement, form), async () => {
      const jobs = await send(new FormData(form));
      const rejected = jobs.filter((job) => job.state === "rejected");
      if (rejected.length > 0) {
        throw new Error(`${counted(rejected.length, "job")} rejected: ${rejected[0].reason}`);
      }
      const show = html(
        "button",
        { type: "button", className: "link", onclick: () => open(jobs[0].id) },
        jobs.length === 1 ? "Follow it" : "Follow the first",
      );
      return html("span", {}, `Sent ${counted(jobs.length, "job")}. `, show);
    });
  };
}

/** @param {FormData} fields @returns {Promise<Job[]>} */
async function send(fields) {
  /** @param {string} name */
  const given = (name) => String(fields.get(name) ?? "") || undefined;
  const id = given("job");
  const count = Number(given("count"));
  const job = {
    kind: given("kind"),
    origin: given("origin"),
    duration: Number(given("duration")),
    cores: given("cores") && Number(given("cores")),
  };
  if (count === 1) return [await call("/jobs", "POST", { ...job, id })];
  const jobs = Array.from({ length: count }, (_, index) => ({
    ...job,
    id: id && `${id}-${index + 1}`,
  }));
  return (await call("/jobs/batch", "POST", { jobs })).jobs;
}
