// An operator's word on items.
import { post } from "./api.js";
import { ask } from "./dialog.js";
import { button, el } from "./dom.js";

const REASON = { name: "reason", label: "Reason (optional)" };
const LINE = { name: "content", label: "Lesson", lines: 4, required: true, maxlength: 400 };
const FIX = { name: "fix", label: "Fix (optional)", lines: 2 };

const ACTIONS = {
  pin: { verb: "Pin", done: "Pinned.", about: "It is served first, never archives, and no experiment withholds it." },
  unpin: { verb: "Unpin", done: "Unpinned.", about: "It is ranked by its score again." },
  deprecate: { verb: "Deprecate", done: "Deprecated.", about: "Agents stop getting it, even if it recurs, until you restore it." },
  restore: { verb: "Restore", done: "Restored.", about: "It becomes active, whatever its rivals, experiments and dreams say." },
};

function curate(item, action) {
  const send = (values) => post(`items/${item.id}/${action}`, values);
  ask({ title: `${ACTIONS[action].verb} this item`, ...ACTIONS[action], fields: [REASON], send });
}

/** The line without its last sentence, if that is the fix, which has a field of its own. */
function statement({ content, fix }) {
  const end = fix && content.endsWith(`: ${fix}`) ? content.slice(0, -fix.length).lastIndexOf(". ") : -1;
  return end < 0 ? content : content.slice(0, end + 1);
}

function edit(item) {
  const line = statement(item);
  ask({
    title: "Edit this item",
    about: "A changed lesson is served as you write it. Change only the fix, and its count of runs stays up to date.",
    verb: "Save",
    done: "Saved.",
    fields: [{ ...LINE, value: line }, { ...FIX, value: item.fix }, REASON],
    send({ content, fix, reason }) {
      if (content === line && (!fix.trim() || fix === item.fix)) throw new Error("Change the lesson, or give another fix.");
      return post(`items/${item.id}/edit`, { content: content === line ? "" : content, fix, reason });
    },
  });
}

export function curationButtons(item) {
  // Opposite actions share an id, so that the keyboard stays on the button after it has changed.
  const action = (slot, name) => button(ACTIONS[name].verb, () => curate(item, name), { id: `${item.id}-${slot}` });
  return el(
    "div",
    { class: "actions" },
    action("pin", item.pinned ? "unpin" : "pin"),
    button("Edit", () => edit(item), { id: `${item.id}-edit` }),
    action("status", item.status === "active" ? "deprecate" : "restore"),
  );
}

export function addButton(taskType) {
  const add = () =>
    ask({
      title: "Add a lesson",
      about: "It is pinned, so every run of this task type gets it first.",
      verb: "Add",
      done: "Added.",
      fields: [LINE, FIX, REASON],
      send: (values) => post("items", { task_type: taskType, ...values }),
    });
  return button("Add a lesson", add, { id: "add" });
}
