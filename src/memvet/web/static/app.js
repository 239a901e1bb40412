// Buttons and keys. A key only presses the button that names it, so both always do the same.

import * as rows from "./rows.js";
import { follow, inTurn, loadParts, post, root, say, words } from "./server.js";

const { all, one, kept } = rows;
const remember = (entry) => kept.set("undo", [...kept.get("undo"), entry]);
const setCookie = (name, value) => (document.cookie = `memvet-${name}=${value}; path=/; max-age=31536000; samesite=strict`);
const rowsOf = (form) => (form.id === "selection" ? rows.selected() : form.matches(".row") ? [form] : []);
const changeOf = (row) => row.elements.change.value;

// Deciding many at once would drop the words that were typed into one of them.
function finishEditFirst() {
  const field = one(".row:not([hidden]) [data-panel=edit]:not([hidden]) textarea");
  if (field) field.focus(), say({ message: words.editing });
  return Boolean(field);
}

function submit(form, button) {
  const [fields, leaving] = [new FormData(form, button), rowsOf(form)];
  if ("many" in form.dataset) {
    if (finishEditFirst()) return;
    for (const row of leaving) fields.append("change", changeOf(row));
    for (const row of all(".row:has(.sides)", form.closest(".card") ?? document)) fields.append("conflicted", changeOf(row));
  }
  // The row goes at once, so that the next key need not wait for the disk.
  if (leaving.length) {
    const next = rows.after(leaving);
    for (const row of leaving) row.hidden = true;
    rows.showSelection();
    rows.goTo(next);
  } else form.ariaBusy = "true";
  inTurn(async () => {
    const answer = await post(form.action, fields);
    form.ariaBusy = null;
    if (answer.receipt) remember({ receipt: answer.receipt, row: leaving[0]?.id });
    if (answer.go) {
      kept.set("said", [answer]);
      setTimeout(() => location.assign(answer.go));
      return false;
    }
    say(answer);
    if (!answer.failed) return closePanels(form), null;
    if (answer.code !== "already_decided") for (const row of leaving) row.hidden = false;
    // A refused form keeps what was typed into it.
    return leaving[0]?.id ?? (answer.code === "already_decided" ? null : false);
  });
}

function undo() {
  inTurn(async () => {
    const entries = kept.get("undo");
    const last = entries.pop();
    kept.set("undo", entries);
    if (!last) return say({ message: words.nothing }), false;
    if (last.later) {
      rows.setLater(last.later, false);
      one("#toast").hidden = true;
    } else {
      const form = one("#undo");
      say(await post(form.action, [...new FormData(form), ["receipt", last.receipt]]));
    }
    return last.row;
  });
}

function later(button) {
  const chosen = rowsOf(button.form);
  const [ids, next] = [chosen.map((row) => row.id), rows.after(chosen)];
  rows.select([]);
  rows.setLater(ids, true);
  rows.goTo(next);
  inTurn(async () => {
    remember({ later: ids, row: ids[0] });
    say({ message: words.later, receipt: true });
    return null;
  });
}

function closePanels(form) {
  const open = form ? all("[data-panel]:not([hidden])", form) : [];
  for (const panel of open) rows.setPanel(panel, false);
  return open.length;
}

function cancel() {
  if (!closePanels(one("#selection")) && !closePanels(rows.current())) rows.select([]);
  one("#toast").hidden = true;
  if (rows.current()) rows.goTo(rows.current());
  else document.activeElement.blur();
}

function theme() {
  const page = document.documentElement.dataset;
  const dark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setCookie("theme", (page.theme = dark ? "light" : "dark"));
}

const acts = {
  undo,
  later,
  cancel,
  theme,
  edit: (button) => rows.setPanel(one("[data-panel=edit]", button.form), true),
  reason: (button) => rows.setPanel(one("[data-panel=reason]", button.form), true),
  all: rows.selectAll,
  help: () => one("#help").showModal(),
  dismiss: () => (one("#toast").hidden = true),
  language: (button) => (setCookie("language", button.value), location.reload()),
};

const keys = {
  j: () => rows.step(1),
  k: () => rows.step(-1),
  u: undo,
  "/": () => (one("[type=search]") ? one("[type=search]").select() : location.assign(`${root}/records#search`)),
};

function press(key) {
  const row = rows.current();
  const places = [rows.selected().length && one("#selection"), row];
  const named = (place) => all("[data-key]:not([hidden])", place).filter((each) => each.dataset.key === key);
  const elsewhere = named(document).filter((each) => !each.closest(".row, #selection"));
  const [button] = [...places.filter(Boolean).flatMap(named), ...elsewhere];
  if (button) return button.click(), true;
  if (key !== "a" || !rows.rows().length) return false;
  if (row) say({ message: words.choose });
  else rows.step(1);
  return true;
}

function enterIn(panel) {
  const row = panel.form;
  const button = one(panel.dataset.panel === "edit" ? "[data-key=a]" : "[data-key=r]", row);
  if (button) return button.click();
  row.focus();
  say({ message: words.choose });
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Safari ends a composition before it sends the Enter that ended it.
  const composing = event.isComposing || event.keyCode === 229;
  if (composing || event.ctrlKey || event.metaKey || event.altKey || one("dialog[open]")) return;
  if (key === "Escape") return cancel();
  if (key === "Enter" && !event.shiftKey && target.closest("[data-panel]")) {
    event.preventDefault();
    return enterIn(target.closest("[data-panel]"));
  }
  if (target.matches("textarea, select, input:not([type=checkbox])")) return;
  // A key that is held down may move, but never decide.
  if (event.repeat && !["j", "k"].includes(key)) return;
  const name = event.shiftKey ? key : key.toLowerCase();
  if (Object.hasOwn(keys, name) ? (keys[name](), true) : press(name)) event.preventDefault();
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (form.ariaBusy !== "true") submit(form, event.submitter);
});

addEventListener("click", ({ target }) => {
  if (target.closest(".row:not([hidden])")) rows.mark(target.closest(".row"));
  const button = target.closest("[data-act]");
  if (button) acts[button.dataset.act](button);
});

addEventListener("focusin", ({ target }) => target.closest(".row") && rows.mark(target.closest(".row")));

// A list that is stepped through with the arrow keys must not load a page at each step.
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", ({ key, target }) => {
  byPointer = false;
  if (key === "Enter" && target.matches("[data-filter] select")) target.form.requestSubmit();
});
addEventListener("change", ({ target }) => {
  if (target.matches(".select")) rows.showSelection();
  const { kind, scope } = target.form?.elements ?? {};
  if (target === kind && target.form.dataset.globalKinds?.split(" ").includes(kind.value)) scope.value = "global";
  const alone = target.matches(".inline select");
  if (alone || (byPointer && target.matches("[data-filter] :is(select, [type=date])"))) target.form.requestSubmit();
});

rows.showLater();
rows.mark(rows.firstOpen());
kept.get("said").forEach(say);
kept.set("said", []);
if (location.hash === "#search") one("[type=search]")?.focus();
loadParts();
follow();
