// A key only presses the button that names it, so both always do the same.

import { all, dismiss, one, root, say, words } from "./page.js";
import * as rows from "./rows.js";
import { clearSelection } from "./selection.js";
import { dropKeys, hear, isTyping } from "./typing.js";

const STEPS = { j: 1, k: -1 };

const selectionBar = () => one("#selection:not([hidden])");
const withKey = (key, within) => all("[data-key]", within).filter((each) => each.dataset.key === key);
const offered = (key, within) => within && withKey(key, within).find((each) => each.checkVisibility({ visibilityProperty: true }));

function search() {
  const box = one("[type=search]");
  if (box) box.select();
  else location.assign(`${root}/records#search`);
}

function press(key) {
  if (key in STEPS) return rows.step(STEPS[key]);
  if (key === "/") return search();
  const ofPage = withKey(key).find((each) => !each.closest(".row, #selection"));
  const button = ofPage ?? offered(key, selectionBar());
  if (button) button.click();
  else pressInRow(key, rows.current());
}

// A key never decides a row that the reader cannot see, or has not moved to.
function pressInRow(key, row) {
  const button = offered(key, row);
  if (!button && key !== "a") return;
  if (!row) rows.step(1);
  else if (!rows.inSight(row)) rows.goTo(row);
  else if (button) button.click();
  else if (rows.isOpen(row)) say({ message: words.choose });
}

function enterIn(panel) {
  const { form } = panel;
  if (form.matches(".row") && !rows.isOpen(form)) return;
  const button = panel.dataset.panel === "edit" ? offered("a", form) : one(".rejecting [value=reject]", form);
  if (button) button.click();
  else say({ message: words.choose });
}

function escape() {
  const open = [selectionBar(), rows.current()].find(rows.openField);
  dropKeys();
  rows.closeBox(open);
  if (open) return;
  clearSelection();
  dismiss();
}

// The key for a box still opens it. Any other letter is the first of a text.
function typeOn(event, key, row) {
  const [opener] = withKey(key, row).filter((each) => each.matches("[data-act=edit], [data-act=reason]"));
  if (opener) event.preventDefault();
  rows.openBox(row, opener?.dataset.act ?? "reason");
}

function outsideABox(event) {
  const key = event.shiftKey ? event.key : event.key.toLowerCase();
  // Within a sentence, these must not press the button that has the focus.
  if (key === " " || event.key === "Enter") {
    if (!isTyping()) return;
    event.preventDefault();
    return hear(" ", press);
  }
  if (key.length > 1) return;
  // While a box is open every letter is its own, wherever a stray click has put the focus.
  if (rows.typedInto()) return rows.typedInto().focus();
  if (rows.interrupted()) return typeOn(event, key, rows.interrupted());
  event.preventDefault();
  // Moving decides nothing, so it need not wait.
  if (key in STEPS && !isTyping()) press(key);
  else if (!event.repeat) hear(key, press);
}

export function onKey(event) {
  const { key, target } = event;
  // Safari ends a composition before it sends the Enter that ended it.
  const composing = event.isComposing || event.keyCode === 229;
  if (composing || event.ctrlKey || event.metaKey || event.altKey || one("dialog[open]")) return;
  // A key that is held down may move or type, but never decide.
  if (event.repeat && (key === "Enter" || (key === " " && target.matches("button")))) return event.preventDefault();
  if (key === "Escape") return escape();
  if (key === "Enter" && !event.shiftKey && target.closest("[data-panel]")) {
    event.preventDefault();
    return enterIn(target.closest("[data-panel]"));
  }
  if (!target.matches("textarea, select, input:not([type=checkbox])")) outsideABox(event);
}
