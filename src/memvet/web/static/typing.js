// Telling a key from the first letter of a word. A key waits a moment, and counts only if no word grows from it.

import { all, say, words } from "./page.js";
import { current, typedInto } from "./rows.js";

const KEY_MS = 500;
// Someone who is typing may stop to think.
const WORD_MS = 1400;
// Moving and ticking, and then one key, perhaps several times.
const SHAPE_OF_KEYS = /^[jkx]*(.)\1*$/;

let heard = [];
let waiting;

export const isTyping = () => heard.length > 0;

function areKeys(letters) {
  const known = ["j", "k", "/", ...all("[data-key]").map((each) => each.dataset.key)];
  return SHAPE_OF_KEYS.test(letters.join("")) && letters.every((letter) => known.includes(letter));
}

export function dropKeys() {
  clearTimeout(waiting);
  heard = [];
}

export function hear(letter, press) {
  clearTimeout(waiting);
  heard.push(letter);
  if (areKeys(heard)) waiting = setTimeout(pressHeard, KEY_MS, press, current());
  else waiting = setTimeout(ignoreHeard, WORD_MS);
}

function pressHeard(press, meantRow) {
  const keys = heard.splice(0);
  if (meantRow === current() && !typedInto()) keys.forEach(press);
}

function ignoreHeard() {
  if (heard.splice(0).length > 1) say({ message: words.typing });
}
