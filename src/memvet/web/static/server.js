// Talking to memvet. Actions go out one at a time and in order.

import { one, say, words } from "./page.js";

let queue = Promise.resolve();
export const actions = { begun: 0, unanswered: 0 };

// Never throws: a failure is an answer too.
export async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    return { ...(await response.json()), failed: !response.ok };
  } catch {
    return { message: words.unreachable, code: "unreachable", failed: true };
  }
}

export function post(url, fields) {
  const body = new URLSearchParams([...fields]);
  body.set("csrf", one("#csrf").value);
  return ask(url, { method: "POST", body });
}

export async function load(url) {
  const response = await fetch(url).catch(() => null);
  return response?.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

// `action` is given the answer before its own, if the reader had not seen that yet.
export function inTurn(action) {
  const overlaps = actions.unanswered++ > 0;
  actions.begun++;
  queue = queue
    .then((before) => action(overlaps ? before : null))
    .catch(console.error)
    .finally(() => actions.unanswered--);
  return queue;
}

// When keys are pressed faster than they are answered, an answer must not wipe out the warning before it.
export function tell(answer, unseen) {
  const warnings = unseen ? [...(unseen.failed ? [unseen.message] : []), ...unseen.notes] : [];
  const notes = [...new Set([...(answer.notes ?? []), ...warnings])].filter((each) => each !== answer.message);
  say({ ...answer, notes });
  return { ...answer, notes };
}

addEventListener("beforeunload", (event) => actions.unanswered && event.preventDefault());
