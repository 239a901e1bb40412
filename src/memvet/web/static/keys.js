// A key only presses the button that names it, so both always do the same. Typed text never becomes keys.

import { all, dismiss, one, root, say, words } from "./page.js";
import * as rows from "./rows.js";
import { clearSelection } from "./selection.js";

// A letter that is no key shows that someone is typing, until they have paused this long.
const TYPING_MS = 1000;
let typingUntil = 0;

const selectionBar = () => one("#selection:not([hidden])");
const offered = (key, within) =>
  all("[data-key]", within).find((each) => each.dataset.key === key && each.checkVisibility({ visibilityProperty: true }));

function press(key) {
  const row = rows.current();
  if (key === "j" || key === "k") return rows.step(key === "j" ? 1 : -1), true;
  if (key === "/") return one("[type=search]") ? one("[type=search]").select() : location.assign(`${root}/records#search`), true;
  const ofPage = all("[data-key]").find((each) => each.dataset.key === key && !each.closest(".row, #selection"));
  const button = ofPage ?? (selectionBar() && offered(key, selectionBar()));
  if (button) return button.click(), true;
  const own = row && offered(key, row);
  if (!own && key !== "a") return false;
  // A key never decides a row that the reader cannot see, or has not moved to.
  if (!row) rows.step(1);
  else if (!rows.inSight(row)) rows.goTo(row);
  else if (own) own.click();
  else if (rows.isOpen(row)) say({ message: words.choose });
  return true;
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
  if (!open) clearSelection(), dismiss();
  rows.closeBox(open);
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
  if (key.length > 1 || key === " " || target.matches("textarea, select, input:not([type=checkbox])")) return;
  // While a box is open every letter is its own, wherever a stray click has put the focus.
  if (rows.typedInto()) return rows.typedInto().focus();
  if (event.repeat && !"jk".includes(key)) return;
  if (event.timeStamp > typingUntil && press(event.shiftKey ? key : key.toLowerCase())) event.preventDefault();
  else typingUntil = event.timeStamp + TYPING_MS;
}
