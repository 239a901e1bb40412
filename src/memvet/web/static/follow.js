// Following the store. What others do is marked in place or added at the end, so nothing on the page moves.

import { all, one, raiseShield, root, say, visitor, words } from "./page.js";
import { current, idOf, isOpen, rowOf, show, welcome } from "./rows.js";
import { showSelection } from "./selection.js";
import { actions, ask, load } from "./server.js";
import { dropKeys } from "./typing.js";

const PULSE_MS = 1500;
const PATIENCE_MS = 6000;

export async function catchUp() {
  const begun = actions.begun;
  const page = !actions.unanswered && (await load(location.href));
  if (!page || page.body.dataset.visitor !== visitor) return;
  const gone = all(".row[data-state=open]").filter((row) => !one(`#${row.id}`, page));
  const query = new URLSearchParams(gone.map((row) => ["shown", idOf(row)]));
  const { outcomes } = gone.length ? await ask(`${root}/outcomes?${query}`) : { outcomes: {} };
  // What was read before the latest action would open its row again.
  if (!outcomes || begun !== actions.begun) return;
  for (const row of gone) {
    const outcome = outcomes[idOf(row)];
    show(row, outcome, true);
    if (!outcome || row !== current()) continue;
    row.classList.add("interrupted");
    dropKeys();
    say({ message: words.elsewhere, notes: [outcome.words] });
  }
  takeOver(page);
}

// From the page as the server has it now: rows that wait again, new rows, and the counts.
function takeOver(page) {
  for (const row of all(".row", page)) if (rowOf(idOf(row))) show(rowOf(idOf(row)), null);
  for (const card of all("#cards > .card", page)) addRows(card);
  for (const form of all(".whole")) form.inert = !one(`.whole [value=${form.elements.card.value}]`, page);
  for (const part of all("[data-follows]")) copy(part, one(`[data-follows=${part.dataset.follows}]`, page));
  document.title = page.title;
  one("main").dataset.stamp = one("main", page).dataset.stamp;
  showSelection();
}

function copy(part, fresh) {
  if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.cloneNode(true).childNodes);
}

// More rows of a card that stands further up come at the end too, once those shown are decided.
function addRows(fresh) {
  const [card, last] = [fresh.cloneNode(true), one("#cards").lastElementChild];
  for (const row of all(".row", card)) if (rowOf(idOf(row))) row.remove();
  const [rows, id] = [all(".row", card), card.dataset.card];
  rows.forEach(welcome);
  if (last?.dataset.card === id) all(".row", last).at(-1).after(...rows);
  else if (rows.length && !all(`[data-card="${id}"] .row:not(.later)`).some(isOpen)) one("#cards").append(card);
}

// A row whose decision was refused may have more to show, such as a conflict. The row being read keeps its place.
export async function renew(row) {
  const page = await load(`${root}/rows/${idOf(row)}`);
  const fresh = page && one(".row", page);
  if (!fresh || !isOpen(row)) return;
  const focused = row.contains(document.activeElement);
  const top = current()?.getBoundingClientRect().top;
  raiseShield();
  // Only the parts that the server may have changed, so that typed text and the caret stay.
  for (const part of all("[data-renews]", row)) copy(part, one(`[data-renews=${part.dataset.renews}]`, fresh));
  if (focused && !row.contains(document.activeElement)) row.focus({ preventScroll: true });
  if (current()) scrollBy(0, current().getBoundingClientRect().top - top);
  showSelection();
}

function showTrouble(trouble) {
  for (const line of all("#trouble > p")) line.hidden = line.dataset.trouble !== trouble;
}

let misses = 0;

async function pulse() {
  const now = await ask(`${root}/pulse`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  misses = now.failed ? misses + 1 : 0;
  if (["unauthorized", "forbidden"].includes(now.code)) return showTrouble("signed-out");
  // One miss may only be this page being left. After two, an inbox that looks empty would be a lie.
  if (now.failed) return misses > 1 && showTrouble("unreachable");
  showTrouble(now.visitor === visitor ? null : "someone-else");
  if (now.visitor !== visitor) return;
  // The same reader may have signed in again in another tab, and can then go on here.
  one("#csrf").value = now.csrf;
  one("#waiting").textContent = now.cards || "";
  if (one("#cards") && now.stamp !== one("main").dataset.stamp) await catchUp();
}

export async function follow() {
  if (!document.hidden) await pulse().catch(console.error);
  setTimeout(follow, PULSE_MS);
}

export function loadParts() {
  for (const part of all("[data-load]")) {
    load(part.dataset.load).then((page) => {
      if (page) part.replaceChildren(...one("#loaded", page).children);
      else part.firstElementChild.textContent = words.unreachable;
    });
  }
}
