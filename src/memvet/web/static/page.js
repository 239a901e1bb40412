// What every script needs: finding things, what this tab remembers, and the messages.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector);
export const { root, visitor } = document.body.dataset;
export const words = one("#words").dataset;

// It lasts from page to page, and belongs to whoever is signed in.
export const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(`${visitor}/${name}`) ?? "[]"),
  set: (name, list) => sessionStorage.setItem(`${visitor}/${name}`, JSON.stringify(list.slice(-2000))),
};

// For half a second after a press, or after the page has had to change, a click reaches nothing.
const DOUBLE_CLICK_MS = 500;
const shield = one("#shield");
let lowering;

export function raiseShield() {
  shield.hidden = false;
  clearTimeout(lowering);
  lowering = setTimeout(() => (shield.hidden = true), DOUBLE_CLICK_MS);
}

// The focus stays where the first click put it.
shield.addEventListener("mousedown", (event) => {
  event.preventDefault();
  raiseShield();
});

// Backticks set off a command.
function line(text) {
  const code = (part) => Object.assign(document.createElement("code"), { textContent: part });
  const paragraph = document.createElement("p");
  paragraph.append(...text.split("`").map((part, index) => (index % 2 ? code(part) : part)));
  return paragraph;
}

// A message stays until the next one, or until it is dismissed.
export function say({ message, notes = [], receipt, failed, details }) {
  const toast = one("#blank-toast").content.firstElementChild.cloneNode(true);
  toast.firstElementChild.append(...[message, ...notes].map(line));
  toast.classList.toggle("failed", Boolean(failed));
  Object.assign(one("[data-act=undo]", toast), { hidden: !receipt, value: receipt ?? "" });
  Object.assign(one("a", toast), { hidden: !details, href: details ?? `${root}/` });
  one("#toast").replaceWith(toast);
  one("#spoken").textContent = [message, ...notes].join(" ");
}

export const dismiss = () => (one("#toast").hidden = true);

// Leave for another page, or for this one as it is now, and say it there.
export function sayThere(answer) {
  kept.set("said", [answer]);
  setTimeout(() => (answer.go ? location.assign(answer.go) : location.reload()));
}

export function sayWhatWasBrought() {
  kept.get("said").forEach(say);
  kept.set("said", []);
}
