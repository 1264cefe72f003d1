// Requests to the app's server, and its state, which is polled.

const POLL_MS = 1000;
const STOPPED =
  "The app has stopped. Everything is saved: run “haggis app” again, and open the link that it prints.";

/** A failed request. Its message is a sentence for the user; its status is 0 if nothing answered. */
export class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The JSON reply to a GET or, given a body (data or a File), a POST. Waits for the expert if need be. */
export async function request(path, body, signal) {
  const post = body instanceof File
    ? { body }
    : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const options = body === undefined ? { signal } : { signal, method: "POST", ...post };
  for (;;) {
    const response = await fetch(`/api/${path}`, options).catch(() => null);
    const reply = await response?.json().catch(() => null);
    signal?.throwIfAborted();
    // A restarted server has a new token, so it refuses this page.
    if (!response || response.status === 403) throw new ServerError(STOPPED, 0);
    if (response.ok && reply) return reply;
    if (response.status !== 503 || state.expert.failed) {
      throw new ServerError(reply?.error ?? "Something went wrong. The terminal may say more.", response.status);
    }
    await pause(POLL_MS);
  }
}

/** The latest reply of /api/state, or null before the first. */
export let state = null;
/** Why the last poll failed, or null. */
export let outage = null;

const polls = new EventTarget();

/** Calls `listener` after every poll, until `signal` aborts. */
export function onPoll(listener, signal) {
  polls.addEventListener("poll", listener, { signal });
}

/** Fetches the state now. */
export async function poll() {
  try {
    state = await request("state");
    outage = null;
  } catch (error) {
    outage = error.message;
  }
  polls.dispatchEvent(new Event("poll"));
}

/** Polls for ever. Each poll makes the server read more of a large folder, so until then they come faster. */
export async function keepPolling() {
  for (;;) {
    await pause(state.unread && !outage ? POLL_MS / 4 : POLL_MS);
    if (!document.hidden) await poll();
  }
}
