// Talking to memvet: actions go out one at a time and in order, and the page follows the store.

import { all, current, firstOpen, goTo, one, swap } from "./rows.js";

const PULSE_MS = 1500;
const TOAST_MS = 9000;
const toast = one("#toast");
export const words = toast.dataset;
export const root = document.body.dataset.root;

let queue = Promise.resolve();
let unsent = 0;
let actions = 0;
let timer;
let unread = [];

export function say({ message, notes: own = [], receipt, failed, details }) {
  // When keys are pressed faster than they are answered, the next answer must not wipe out a warning.
  const notes = [...new Set([...own, ...unread])].filter((each) => each !== message);
  unread = unsent > 1 ? [...(failed ? [message] : []), ...(details ? unread : notes)] : [];
  const lines = [message, ...notes].map((text) => {
    const line = document.createElement("p");
    text.split("`").forEach((part, index) => {
      line.append(index % 2 ? Object.assign(document.createElement("code"), { textContent: part }) : part);
    });
    return line;
  });
  toast.firstElementChild.replaceChildren(...lines);
  one("#spoken").textContent = [message, ...notes].join(" ");
  one("[data-act=undo]", toast).hidden = !receipt;
  Object.assign(one("a", toast), { hidden: !details, href: details ?? `${root}/` });
  toast.classList.toggle("failed", Boolean(failed));
  toast.hidden = false;
  clearTimeout(timer);
  if (!failed && !notes.length) timer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

export async function post(url, fields) {
  try {
    const body = new URLSearchParams(fields);
    const response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } });
    return { ...(await response.json()), failed: !response.ok };
  } catch {
    return { message: words.offline, failed: true };
  }
}

// `action` may return the id of the row to be on afterwards.
export function inTurn(action) {
  unsent++;
  const turn = ++actions;
  queue = queue.then(async () => {
    const row = await action().finally(() => unsent--);
    if (unsent || row === false || !(await refresh(row)) || turn !== actions) return;
    if (row && one(`#${row}`)) goTo(one(`#${row}`));
    else if (!current() && firstOpen()) goTo(firstOpen());
  }).catch(console.error);
}

async function load(url, headers) {
  const response = await fetch(url, { headers }).catch(() => null);
  return response?.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

async function refresh(row) {
  const turn = actions;
  const page = await load(location.href, { "Memvet-Row": row ?? current()?.id ?? "" });
  // A page made before the latest action would bring its row back.
  if (!page || turn !== actions) return false;
  document.title = page.title;
  one("#waiting").textContent = one("#waiting", page).textContent;
  swap(document.adoptNode(one("main", page)));
  loadParts();
  return true;
}

export function loadParts() {
  for (const part of all("[data-load]")) {
    load(part.dataset.load).then((page) => {
      if (page) part.replaceChildren(...one("#loaded", page).children);
      else part.firstElementChild.textContent = words.offline;
    });
  }
}

let misses = 0;

async function pulse() {
  const response = await fetch(`${root}/pulse`, { headers: { Accept: "application/json" } }).catch(() => null);
  const now = await response?.json().catch(() => null);
  // One miss may only be this page being left. After two, an inbox that looks empty would be a lie.
  if (!now?.stamp) return void (++misses === 2 && say({ message: now?.message ?? words.offline, failed: true }));
  if (misses >= 2) toast.hidden = true;
  misses = 0;
  await queue;
  const [main, here] = [one("main"), current()];
  if (!("live" in main.dataset)) return void (one("#waiting").textContent = now.cards || "");
  if (now.stamp === main.dataset.stamp || unsent || composing || !(await refresh())) return;
  // No other row becomes current, or the next key would decide one that was never read.
  if (here && !one(`#${here.id}`)) say({ message: words.elsewhere });
}

// An input method loses its half-typed word if the field is replaced under it.
let composing = false;
addEventListener("compositionstart", () => (composing = true));
addEventListener("compositionend", () => (composing = false));
addEventListener("beforeunload", (event) => unsent && event.preventDefault());

export async function follow() {
  if (!document.hidden) await pulse().catch(console.error);
  setTimeout(follow, PULSE_MS);
}
