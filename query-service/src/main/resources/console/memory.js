// A task type's memory: the block that an agent gets, and all that stands behind it.
import { get } from "./api.js";
import { card, copyButton, el, muted, notice } from "./dom.js";
import { itemRow } from "./item.js";
import { itemsCard } from "./items.js";
import { linkTo } from "./place.js";

function block(prompt) {
  if (!prompt) return muted("Nothing. An agent gets failures and patterns, and this task type has no active one.");
  const line = (text) => el("span", { dir: "auto", class: text.startsWith("- ") ? "lesson" : "frame" }, text);
  return el("pre", { id: "prompt" }, prompt.split(/(?<=\n)/).map(line));
}

async function oneItem(task, id, lessons, admin) {
  const item = await get(`items/${encodeURIComponent(id)}`);
  const line = lessons.findIndex((lesson) => lesson.id === item.id) + 1;
  return card("Item", el("a", { href: linkTo({ task }) }, "All items"), itemRow(item, { line, admin, open: true }));
}

export async function memoryView({ task, item }, { admin, health }) {
  const { prompt, lessons } = await get("lessons", { task_type: task });
  if (item) return oneItem(task, item, lessons, admin);
  const debt = health.find((each) => each.task_type === task);
  return [
    debt?.items > 0 && debt.verdict !== "healthy" && debt.advice.map((advice) => notice(advice)),
    card("What an agent gets now", prompt && copyButton(prompt), block(prompt)),
    await itemsCard(task, lessons, admin),
    !admin && muted("Pinning, editing and deprecating need an admin key."),
  ];
}
