// Building blocks. A string only ever becomes a text node, so stored text cannot become markup.

/** An element. `on…` properties are listeners; attributes and children that are null or false are left out. */
export function el(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

export const byId = (id) => document.getElementById(id);

/** Stored text as a block, in the direction of its own script. */
export const stored = (text, kind = "") => el("div", { dir: "auto", class: `stored ${kind}` }, text);

/** Stored text within a line, where it must not reorder its neighbours. */
export const inline = (text) => el("bdi", { dir: "auto" }, text);

export const muted = (...children) => el("p", { class: "muted" }, children);

export const button = (label, onclick, properties = {}) => el("button", { type: "button", onclick, ...properties }, label);

const TONES = {
  good: ["healthy", "helps", "served", "completed"],
  warn: ["watch", "awaiting approval"],
  bad: ["needs cleanup", "harms", "deprecated", "failed"],
  accent: ["pinned", "pending", "running"],
};

export const toneOf = (word) => Object.keys(TONES).find((tone) => TONES[tone].includes(word)) ?? "plain";

export const badge = (word) => el("span", { class: `badge ${toneOf(word)}` }, word);

export const notice = (text, tone = "warn") => el("p", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, text);

export function card(title, aside, ...children) {
  return el("section", { class: "card" }, el("header", {}, el("h2", {}, title), aside), children);
}

/** Figures in a row, each as [label, value, note]. */
export function figures(...entries) {
  const figure = ([label, value, note]) => el("div", {}, el("dt", {}, label), el("dd", {}, value, note && el("small", {}, note)));
  return el("dl", { class: "figures" }, entries.map(figure));
}

/** Labelled values, each as [label, value]. One with no value is left out. */
export function facts(...entries) {
  const given = entries.filter(([, value]) => value && value.length !== 0);
  return el("dl", { class: "facts" }, given.map(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]));
}

/** A heading that starts with # is of a column of numbers. */
export function table(headings, rows) {
  const kind = (column) => ({ class: headings[column].startsWith("#") && "number" });
  const head = headings.map((heading, column) => el("th", { scope: "col", ...kind(column) }, heading.replace(/^#/, "")));
  const body = rows.map((cells) => el("tr", {}, cells.map((cell, column) => el("td", kind(column), cell))));
  return el("div", { class: "scroll" }, el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)));
}

/** Replaces a part of the page and keeps the keyboard's place, by id or by link. Says whether it could. */
export function refill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement !== node && document.activeElement;
  fill(node, ...children);
  if (!focused) return true;
  const twin = focused.id ? byId(focused.id) : [...node.querySelectorAll("a")].find((link) => link.href === focused.href);
  twin?.focus({ preventScroll: true });
  return Boolean(twin);
}

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 5000);
}

export function copyButton(text) {
  // Browsers have no clipboard for a page that came over plain HTTP from another machine.
  if (!navigator.clipboard) return null;
  return button("Copy", () => navigator.clipboard.writeText(text).then(() => toast("Copied."), () => toast("The browser refused to copy.")));
}
