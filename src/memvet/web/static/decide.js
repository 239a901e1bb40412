// Sending what the reader decided.

import { catchUp, renew } from "./follow.js";
import { all, say, sayThere, words } from "./page.js";
import * as rows from "./rows.js";
import { clearSelection, selected, tick } from "./selection.js";
import { inTurn, post, tell } from "./server.js";
import { remember } from "./undo.js";

// A form that decides is one row, the selection, or a whole card.
const isRow = (form) => form.matches(".row");
const isSelection = (form) => form.id === "selection";
const unsaved = (answer) => ({ ...answer, message: `${words.unsaved} ${answer.message}` });

function idsOf(form) {
  if (isSelection(form)) return selected().map(({ id }) => id);
  const within = isRow(form) ? [form] : all(`[data-card="${form.elements.card.value}"] .row`);
  return within.filter(rows.isOpen).map(rows.idOf);
}

// A ticked row may be on another page.
function showsConflict(id) {
  const row = rows.rowOf(id);
  return row ? row.matches(":has(.sides)") : selected().some((each) => each.id === id && each.conflicted);
}

function fieldsOf(form, button, ids, shown) {
  const fields = new FormData(form, button);
  for (const id of ids) {
    if (isSelection(form)) fields.append("change", id);
    if (!isRow(form) && showsConflict(id)) fields.append("conflicted", id);
  }
  for (const row of shown) fields.append("shown", rows.idOf(row));
  return fields;
}

export function decide(form, button, byKey) {
  const ids = idsOf(form);
  const shown = rows.onThePage(ids).filter(rows.isOpen);
  if (isRow(form) && !shown.length) return;
  // Deciding many at once would leave out the words that are being typed into one of them.
  const editing = !isRow(form) && shown.find((row) => rows.openField(row)?.name === "text");
  if (editing) {
    rows.goTo(editing);
    return say({ message: words.editing });
  }
  const fields = fieldsOf(form, button, ids, shown);
  // The next key need not wait for the disk.
  shown.forEach(rows.showSaving);
  if (isRow(form)) form.focus({ preventScroll: true });
  if (byKey && shown.length) rows.goPast(shown[0]);
  if (!isRow(form)) form.ariaBusy = "true";
  inTurn(async (unseen) => {
    const answer = await post(form.action, fields);
    form.ariaBusy = null;
    if (answer.code === "card_changed") return sayThere(answer);
    if (answer.receipt) remember({ receipt: answer.receipt, words: answer.message, ids });
    if (answer.failed && answer.code !== "already_decided") return tell(await refused(form, shown, answer), unseen);
    showDecided(form, shown, answer);
    return tell(answer, unseen);
  }).then(catchUp);
}

function showDecided(form, shown, answer) {
  for (const row of shown) rows.show(row, answer.outcomes[rows.idOf(row)], answer.failed);
  if (!isSelection(form)) return tick(shown, false);
  rows.setPanel(form, null);
  clearSelection();
}

// The rows wait again, and say why until they are decided.
async function refused(form, shown, answer) {
  for (const row of shown) {
    rows.show(row, null);
    rows.showUnsaved(row, unsaved(answer).message);
  }
  if (isRow(form) && answer.code !== "unreachable") await renew(form);
  return unsaved(answer);
}

export function later(form, byKey) {
  const ids = idsOf(form);
  const shown = rows.onThePage(ids);
  for (const row of shown) rows.setPanel(row, null);
  if (isSelection(form)) clearSelection();
  rows.setLater(ids, true);
  if (byKey && shown.length) rows.goPast(shown[0]);
  inTurn((unseen) => {
    remember({ words: words.later, ids });
    return tell({ message: words.later }, unseen);
  });
}

// Any other form. The page is shown afresh, unless the form was refused: then it keeps what was typed into it.
export function send(form, button) {
  const fields = new FormData(form, button);
  form.ariaBusy = "true";
  inTurn(async () => {
    const answer = await post(form.action, fields);
    if (answer.failed) {
      form.ariaBusy = null;
      return tell(unsaved(answer));
    }
    if ("erases" in form.dataset) sessionStorage.clear();
    sayThere(answer);
  });
}
