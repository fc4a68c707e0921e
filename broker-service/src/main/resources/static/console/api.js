// @ts-check
// The broker's REST API and event stream, with the token if one is required.

import { askForToken, storedToken } from "./token.js";

const ROOT = "api/v1";
const PATIENCE_MILLIS = 10_000;
const RETRY_MILLIS = 1000;

/** A request that failed. Its message can be shown to the user. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {boolean} inDoubt whether the broker may have done what was asked
   * @param {string} [field] the one at fault
   */
  constructor(message, inDoubt, field) {
    super(message);
    this.inDoubt = inDoubt;
    this.field = field;
  }
}

/** @param {string} id */
export const jobPath = (id) => `/jobs/${encodeURIComponent(id)}`;

/** @returns {never} */
function noAnswer() {
  throw new ApiError("The broker does not answer.", true);
}

/**
 * Calls the API for JSON, or throws an ApiError.
 * @param {string} path
 * @param {string} method
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(path, method = "GET", body = undefined) {
  const response = await request(path, method, body);
  return response.status === 204 ? null : response.json().catch(noAnswer);
}

/**
 * The same, for an answer of any type.
 * @param {string} path
 * @param {string} method
 * @param {unknown} [body]
 * @returns {Promise<Response>}
 */
export async function request(path, method = "GET", body = undefined) {
  const token = storedToken();
  const response = await fetch(ROOT + path, {
    method,
    headers: { "Content-Type": "application/json", ...authorization() },
    body: JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  }).catch(noAnswer);
  if (response.status === 401) {
    await askForToken(token);
    return request(path, method, body);
  }
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    const message = problem.detail ?? `The broker answers with status ${response.status}.`;
    throw new ApiError(message, response.status >= 500, problem.field);
  }
  return response;
}

/**
 * Passes each new job event to `onEvent`, while the page is visible. It uses `fetch` because an
 * `EventSource` cannot send a token. Missed events are not replayed, since they would be drawn as
 * if they were happening now.
 * @param {(event: import("./types.js").JobEvent) => void} onEvent
 * @param {(following: boolean) => void} onChange also called when events have been missed
 */
export async function follow(onEvent, onChange) {
  for (;;) {
    // A browser allows few connections to one host, and hidden tabs must not use them up.
    if (!document.hidden) await read(onEvent, onChange).catch(() => {});
    onChange(false);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
  }
}

/** @type {typeof follow} */
async function read(onEvent, onChange) {
  const stop = new AbortController();
  // The broker writes at least every 2 s, so a longer silence is a dead connection.
  const watch = () => setTimeout(() => stop.abort(), PATIENCE_MILLIS);
  let watchdog = watch();
  try {
    const response = await fetch(`${ROOT}/events`, {
      headers: authorization(),
      signal: stop.signal,
    });
    if (!response.ok || !response.body) return;
    onChange(true);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (
      let chunk = await reader.read();
      !chunk.done && !document.hidden;
      chunk = await reader.read()
    ) {
      clearTimeout(watchdog);
      watchdog = watch();
      const blocks = (rest + chunk.value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) {
        const data = block.split("\n").find((line) => line.startsWith("data: "));
        if (block.startsWith("event: gap")) return;
        if (data) onEvent(JSON.parse(data.slice("data: ".length)));
      }
    }
  } finally {
    clearTimeout(watchdog);
    stop.abort();
  }
}

/** @returns {Record<string, string>} */
function authorization() {
  const token = storedToken();
  return token ? { Authorization: `Bearer ${token}` } : {};
}
