// The rows that wait for a decision. A row never leaves the page or changes its size by itself:
// once it is decided, here or elsewhere, it stays where it is and says what became of it.

import { all, kept, one, words } from "./page.js";

export const rowOf = (id) => one(`#row-${id}`);
export const onThePage = (ids) => ids.map(rowOf).filter(Boolean);
export const idOf = (row) => row.dataset.id;
export const current = () => one(".row.current");
// Its state is "open", "saving" or "decided".
export const isOpen = (row) => row.dataset.state === "open";
const isDue = (row) => isOpen(row) && !row.matches(".later");
export const due = () => all(".row").filter(isDue);

export function mark(row) {
  current()?.classList.remove("current");
  row?.classList.add("current");
}

export function goTo(row) {
  if (!row) return;
  mark(row);
  row.classList.remove("put-away");
  (openField(row) ?? row).focus({ preventScroll: true });
  row.scrollIntoView({ block: row.offsetHeight > innerHeight - 180 ? "start" : "nearest" });
}

export function inSight(row) {
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function step(by) {
  const stops = all(".row").filter((row) => isOpen(row) || row === current());
  goTo(current() ? stops[stops.indexOf(current()) + by] : (due()[0] ?? stops[0]));
}

export function goPast(row) {
  const follows = (other) => row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  goTo(due().find(follows) ?? due()[0]);
}

// What became of a row, as the server tells it. With no outcome, the row waits.
export function show(row, outcome, elsewhere = false) {
  row.dataset.state = outcome ? "decided" : "open";
  row.dataset.by = outcome && elsewhere ? "other" : "";
  const line = one(".outcome p", row);
  line.textContent = line.title = outcome?.words ?? "";
  const { receipt, undo } = outcome ?? {};
  Object.assign(one(".outcome button", row), { hidden: !receipt, value: receipt ?? "", textContent: undo });
  if (outcome) showUnsaved(row, "");
  else row.classList.remove("interrupted");
}

export function showSaving(row) {
  show(row, { words: words.saving });
  row.dataset.state = "saving";
}

export function showUnsaved(row, why) {
  Object.assign(one(".unsaved", row), { textContent: why, title: why, hidden: !why });
}

export function setLater(ids, later) {
  const others = kept.get("later").filter((id) => !ids.includes(id));
  kept.set("later", later ? [...others, ...ids] : others);
  for (const row of onThePage(ids)) row.classList.toggle("later", later);
}

// The boxes for an edit and for a reason. A closed one keeps its text, and is disabled so that it is not sent.

export const openField = (form) => form && one("[data-panel]:not([hidden]) :is(textarea, input)", form);

// The box that letters belong to. One that this reader has sent off is done with.
export function typedInto() {
  const row = current()?.matches("[data-state=open], [data-by=other]") ? current() : null;
  return openField(one("#selection:not([hidden])")) ?? openField(row);
}

// Decided elsewhere under its reader, who may be about to type. Letters are text there until Esc.
export const interrupted = () => one(".row.current.interrupted:has([data-panel])");

export function setPanel(form, name) {
  for (const panel of all("[data-panel]", form)) panel.hidden = panel.disabled = panel.dataset.panel !== name;
  keepDraft(form);
}

export function openBox(form, name) {
  setPanel(form, name);
  const field = openField(form);
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

export function closeBox(form) {
  if (form) setPanel(form, null);
  current()?.classList.remove("interrupted");
  (current() ?? one("main")).focus({ preventScroll: true });
}

export function keepDraft(form) {
  const typed = all("[data-panel] [name]", form).filter((field) => field.value !== field.defaultValue);
  const values = Object.fromEntries(typed.map((field) => [field.name, field.value]));
  const draft = { id: form.id, values, open: openField(form)?.closest("[data-panel]").dataset.panel };
  const others = kept.get("drafts").filter((each) => each.id !== form.id);
  if (form.matches(".row")) kept.set("drafts", typed.length ? [...others, draft] : others);
}

// Give a row that has just come onto the page what this tab remembers of it.
export function welcome(row) {
  const draft = kept.get("drafts").find((each) => each.id === row.id);
  for (const field of all("[data-panel] [name]", row)) field.value = draft?.values[field.name] ?? field.value;
  if (draft) setPanel(row, draft.open);
  if (kept.get("later").includes(idOf(row))) row.classList.add("later", "put-away");
}
