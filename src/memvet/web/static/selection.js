// The ticked rows. They stay ticked while the reader turns or filters the pages of one list.

import { all, kept, one } from "./page.js";
import { due, idOf, rowOf } from "./rows.js";

export const selected = () => kept.get("selected").filter((each) => each.list === location.pathname);

function keep(entries) {
  kept.set("selected", entries);
  showSelection();
}

export function tick(rows, ticked) {
  const entries = rows.map((row) => ({
    id: idOf(row),
    list: location.pathname,
    vouched: "vouched" in row.dataset,
    conflicted: Boolean(one(".sides", row)),
  }));
  const others = selected().filter(({ id }) => !entries.some((each) => each.id === id));
  keep(ticked ? [...others, ...entries] : others);
}

export const clearSelection = () => keep([]);

// A second press takes the ticks away.
export const tickAll = () => tick(due(), !due().every((row) => one(".select:checked", row)));

export function showSelection() {
  const [bar, chosen] = [one("#selection"), selected()];
  if (!bar) return kept.set("selected", []);
  const away = chosen.filter(({ id }) => !rowOf(id)).length;
  for (const box of all(".select")) box.checked = chosen.some(({ id }) => id === idOf(box.form));
  bar.hidden = !chosen.length;
  one(".total", bar).textContent = chosen.length;
  one(".away", bar).hidden = !away;
  one(".away span", bar).textContent = away;
  one("[value=vouch]", bar).hidden = chosen.some((each) => !each.vouched);
}
