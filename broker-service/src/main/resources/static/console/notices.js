// @ts-check
// Says when the federation is not running as it was asked to.

import { find, html } from "./dom.js";
import { clock, counted, plain, seconds } from "./format.js";

/** @import { Federation, InForce, Summary } from "./types.js" */

/** A service that is later than this can block calls. */
const LATE_SECONDS = 1;

/** @param {Federation} federation @param {Summary} summary @param {InForce} inForce */
export function showNotices(federation, { lateness, counters }, inForce) {
  const { policy, waiting, setAside, lastFailure } = inForce;
  const notices = [
    waiting &&
      `Servers are waking for ${policy}, which takes over at ${clock(waiting.until)}. Until then ${waiting.policy} places the jobs.`,
    setAside &&
      `The policy ${setAside.policy} was set aside at ${clock(setAside.at)}: ${setAside.reason}. Apply a policy to replace it.`,
    lastFailure &&
      `The policy ${lastFailure.policy} failed at ${clock(lastFailure.at)}: ${lastFailure.reason}.`,
    counters.fallbacks > 0 &&
      `The policy has fallen back to local ${counted(counters.fallbacks, "time")} since the start.`,
    federation.slowed &&
      `The clock is slowed to speed ${plain(federation.heldSpeed)}, because this machine does not keep up with ${plain(federation.speed)}.`,
    lateness.seconds > LATE_SECONDS &&
      `${lateness.service} is running ${seconds(lateness.seconds)} late, which can block calls.`,
  ].filter((notice) => typeof notice === "string");
  const list = find("#notices", HTMLElement);
  if (list.textContent !== notices.join("")) {
    list.replaceChildren(...notices.map((notice) => html("p", {}, notice)));
  }
}
