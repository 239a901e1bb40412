// The rows of the inbox: which one is current, which are selected, and which are left for later.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector);

// What this tab remembers from one page to the next.
export const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(name) ?? "[]"),
  set: (name, list) => sessionStorage.setItem(name, JSON.stringify(list.slice(-500))),
};

export const rows = () => all(".row:not([hidden])");
export const current = () => one(".row.current:not([hidden])");
export const selected = () => rows().filter((row) => one(".select:checked", row));
export const firstOpen = () => rows().find((row) => !row.classList.contains("later"));

export function mark(row) {
  for (const other of all(".row.current")) other.classList.remove("current");
  row?.classList.add("current");
}

export function goTo(row) {
  mark(row);
  (row ?? one("main")).focus({ preventScroll: true });
  row?.scrollIntoView({ block: row.offsetHeight > innerHeight - 180 ? "start" : "nearest" });
}

export function step(by) {
  const shown = rows();
  const next = current() ? shown[shown.indexOf(current()) + by] : firstOpen() ?? shown[0];
  if (next) goTo(next);
}

// Where to go on from rows that are done with.
export function after(done) {
  const open = rows().filter((row) => !done.includes(row) && !row.classList.contains("later"));
  const follows = (row) => done[0].compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  return open.find(follows) ?? open.at(-1);
}

export function select(chosen) {
  for (const box of all(".select")) box.checked = chosen.includes(box.form);
  showSelection();
}

// A second press clears the selection.
export function selectAll() {
  const [open, chosen] = [rows().filter((row) => !row.matches(".later")), selected()];
  select(open.every((row) => chosen.includes(row)) ? [] : open);
}

export function showSelection() {
  const [bar, chosen] = [one("#selection"), selected()];
  if (!bar) return;
  bar.hidden = !chosen.length;
  one("output", bar).value = chosen.length;
  one("[value=vouch]", bar).hidden = chosen.some((row) => row.dataset.type !== "tidy");
}

export function setLater(ids, later) {
  const others = kept.get("later").filter((id) => !ids.includes(id));
  kept.set("later", later ? [...others, ...ids] : others);
  showLater();
}

export function showLater() {
  const later = kept.get("later");
  for (const row of all(".row")) row.classList.toggle("later", later.includes(row.id));
}

// A closed panel is disabled, so that its field is not sent.
export function setPanel(panel, open) {
  panel.hidden = panel.disabled = !open;
  const field = one("textarea, input", panel);
  if (!open) return void (field.value = field.defaultValue);
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

// Put a fresh copy of the page in place, and keep what the person was in the middle of.
export function swap(fresh) {
  const [main, here, focused] = [one("main"), current(), document.activeElement];
  const top = here?.getBoundingClientRect().top;
  const controls = (within) => all("a, button, input, select, textarea, summary", within);
  const home = main.contains(focused) ? focused.closest(".row") ?? main : null;
  const [place, caret] = [home && controls(home).indexOf(focused), [focused.selectionStart, focused.selectionEnd]];
  for (const old of all(".row, #selection, [data-filter]", main)) {
    const twin = one(old.id ? `#${old.id}` : "[data-filter]", fresh);
    if (twin) carryOver(old, twin);
  }
  main.replaceWith(fresh);
  showLater();
  showSelection();
  const again = here && one(`#${here.id}`);
  mark(again);
  if (again) scrollBy(0, again.getBoundingClientRect().top - top);
  const within = home && (one(`#${home.id}`) ?? fresh);
  const same = within && controls(within)[place];
  // Focus that slid onto another button would have Enter press that one.
  const target = same && same.outerHTML === focused.outerHTML ? same : within;
  target?.focus({ preventScroll: true });
  if (target === same && caret[0] != null) same.setSelectionRange(...caret);
}

function carryOver(old, twin) {
  for (const panel of all("[data-panel]:not([hidden])", old)) {
    one(`[data-panel=${panel.dataset.panel}]`, twin)?.replaceWith(panel.cloneNode(true));
  }
  for (const selector of ["[type=checkbox]", "[type=search]", "details"]) {
    const before = all(selector, old);
    all(selector, twin).forEach((each, index) => {
      const { checked, value, open } = before[index] ?? each;
      Object.assign(each, { checked, value, open });
    });
  }
}
