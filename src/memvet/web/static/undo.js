// Undo. The tab keeps this reader's decisions on cards, and the button that takes back the last one names it.

import { catchUp } from "./follow.js";
import { all, dismiss, kept, one, root, sayThere, words } from "./page.js";
import * as rows from "./rows.js";
import { actions, inTurn, post, tell } from "./server.js";

function keep(entries) {
  kept.set("undo", entries);
  showUndo();
}

export const remember = (entry) => keep([...kept.get("undo"), entry]);

export function showUndo() {
  const [button, last] = [one("#undo-last"), kept.get("undo").at(-1)];
  if (!button) return;
  button.hidden = !last;
  one("span", button).textContent = button.title = last?.words ?? "";
}

export async function undoLast() {
  const answer = inTurn((unseen) => {
    // The decision that the reader means was not saved, so the one before it must stand.
    if (unseen?.failed) return unseen;
    const last = kept.get("undo").at(-1);
    if (!last) return tell({ message: words.nothing });
    if (last.receipt) return takeBack(last.receipt);
    keep(kept.get("undo").slice(0, -1));
    rows.setLater(last.ids, false);
    dismiss();
    return { notes: [], ids: last.ids };
  });
  const [begun, from] = [actions.begun, rows.current()];
  const { ids = [] } = await answer;
  const goBack = () => {
    const goneOn = begun !== actions.begun || from !== rows.current() || rows.typedInto();
    if (!goneOn) rows.goTo(rows.onThePage(ids)[0]);
  };
  // The keys go back to the row, which may have to be fetched first, unless the reader has gone on.
  goBack();
  await catchUp();
  goBack();
}

export async function undo(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const answer = await inTurn(() => takeBack(button.value));
  if (answer) button.ariaBusy = null;
  if (one("#cards")) catchUp();
}

async function takeBack(receipt) {
  const answer = await post(`${root}/undo`, [["receipt", receipt]]);
  const entry = kept.get("undo").find((each) => each.receipt === receipt);
  // After any other failure the next undo tries the same decision again.
  const settled = !answer.failed || ["nothing_to_undo", "unknown_id"].includes(answer.code);
  if (settled) keep(kept.get("undo").filter((each) => each.receipt !== receipt));
  if (answer.failed) return tell({ ...answer, message: `${words.notUndone} ${answer.message}` });
  if (!one("#cards")) return sayThere(answer);
  for (const button of all(".outcome button")) if (button.value === receipt) rows.show(button.form, null);
  return { ...tell(answer), ids: entry?.ids };
}
