// One rule holds on every page: it does only what its reader meant.
//
// - Nothing moves unless the reader moved it (rows.js, follow.js).
// - One gesture is one action: a press raises the shield (page.js), and a new button waits a moment (base.css).
// - Typed text is never lost (rows.js), and never becomes keys (typing.js).

import { decide, later, send } from "./decide.js";
import { follow, loadParts } from "./follow.js";
import { onKey } from "./keys.js";
import { all, dismiss, one, raiseShield, sayWhatWasBrought } from "./page.js";
import * as rows from "./rows.js";
import { clearSelection, showSelection, tick, tickAll } from "./selection.js";
import { showUndo, undo, undoLast } from "./undo.js";

// The keyboard moves on to the next row. The pointer stays where it is.
let byKey = true;

function setCookie(name, value) {
  document.cookie = `memvet-${name}=${value}; path=/; max-age=31536000; samesite=strict`;
}

function language({ value }) {
  setCookie("language", value);
  location.reload();
}

// All the long texts of a row together, since one key opens them.
function unfold({ form, ariaExpanded }) {
  for (const button of all("[data-act=unfold]", form)) button.ariaExpanded = ariaExpanded !== "true";
}

function theme() {
  const page = document.documentElement.dataset;
  const dark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.theme = dark ? "light" : "dark";
  setCookie("theme", page.theme);
}

const acts = {
  dismiss,
  theme,
  undoLast,
  undo,
  later: (button) => later(button.form, byKey),
  edit: (button) => rows.openBox(button.form, "edit"),
  reason: (button) => rows.openBox(button.form, "reason"),
  cancel: (button) => rows.closeBox(button.form),
  all: tickAll,
  none: clearSelection,
  unfold,
  help: () => one("#help").showModal(),
  language,
};

addEventListener("pointerdown", () => (byKey = false));
addEventListener("keydown", (event) => {
  byKey = true;
  if (event.key === "Enter" && event.target.matches("[data-filter] select")) event.target.form.requestSubmit();
  else onKey(event);
});

addEventListener("click", ({ target, detail }) => {
  const [row, button] = [target.closest(".row"), target.closest("button")];
  if (detail && (button || row?.matches(".put-away"))) raiseShield();
  if (row) rows.mark(row);
  row?.classList.remove("put-away");
  acts[button?.dataset.act]?.(button);
});

addEventListener("focusin", ({ target }) => target.closest(".row") && rows.mark(target.closest(".row")));
addEventListener("input", ({ target }) => {
  if (target.closest("[data-panel]")) rows.keepDraft(target.form);
  if (target.matches(".write textarea")) target.form.classList.add("unsent");
});
addEventListener("beforeunload", (event) => one(".unsent:not([aria-busy])") && event.preventDefault());

addEventListener("submit", (event) => {
  const form = event.target;
  if ("signsOut" in form.dataset) sessionStorage.clear();
  if (form.method !== "post" || "signsOut" in form.dataset) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  if ("decides" in form.dataset) decide(form, event.submitter, byKey);
  else send(form, event.submitter);
});

addEventListener("change", ({ target }) => {
  if (target.matches(".select")) tick([target.form], target.checked);
  // A list that is stepped through with the arrow keys must not load a page at each step.
  if (!byKey && target.matches("[data-filter] :is(select, [type=date])")) target.form.requestSubmit();
  // A kind proposes its usual project, until the reader has chosen one.
  const { kind, scope } = target.form?.elements ?? {};
  if (target === scope) delete target.form.dataset.globalKinds;
  if (target === kind && target.form.dataset.globalKinds) {
    const isGlobal = target.form.dataset.globalKinds.split(" ").includes(kind.value);
    scope.value = isGlobal ? "global" : target.form.dataset.project;
  }
});

all(".row").forEach(rows.welcome);
rows.mark(rows.due()[0]);
showSelection();
showUndo();
sayWhatWasBrought();
if (location.hash === "#search") one("[type=search]")?.focus();
loadParts();
follow();
