// Dreams: what each changed, what they cost, and approving or reverting them.
import { get, post } from "./api.js";
import { ask } from "./dialog.js";
import { badge, button, card, el, figures, inline, muted, notice, stored } from "./dom.js";
import { count, dollars, plural, time } from "./format.js";
import { chips, itemLink } from "./item.js";

const ACTIONS = {
  cancel: { title: "Stop this dream", verb: "Stop", done: "Stopped.", about: "Memory stays as it is. What it has spent stays spent." },
  approve: { title: "Approve this dream", verb: "Approve", done: "Approved.", about: "Its changes go into memory. You can revert them later." },
  revert: { title: "Revert this dream", verb: "Revert", done: "Reverted.", about: "All its changes leave memory. Counts and curation are not touched." },
};

const isUnderWay = ({ status }) => status === "pending" || status === "running";

function actionsOf(dream) {
  if (dream.awaiting_approval) return ["approve", "cancel"];
  if (isUnderWay(dream)) return ["cancel"];
  return dream.status === "completed" && !dream.dry_run && dream.changes.length > 0 ? ["revert"] : [];
}

function change(task, { type, item_id, before, after, text, evidence = [] }) {
  return el(
    "li",
    {},
    el("div", {}, badge(type), " ", item_id && itemLink(task, item_id, el("code", {}, item_id))),
    before && el("del", {}, stored(before)),
    after && el("ins", {}, stored(after)),
    text && !after?.includes(text) && stored(text),
    evidence.length > 0 && el("div", { class: "muted" }, "Evidence: ", chips(evidence)),
  );
}

function dreamCard(dream) {
  const act = (name) => {
    const send = () => post(`dreams/${encodeURIComponent(dream.id)}/${name}`);
    return button(ACTIONS[name].verb, () => ask({ ...ACTIONS[name], send }), { id: `${dream.id}-${name}` });
  };
  return card(
    [time(dream.created_at), " ", badge(dream.awaiting_approval ? "awaiting approval" : dream.status), " ", dream.dry_run && badge("dry run")],
    el("div", { class: "actions" }, actionsOf(dream).map(act)),
    muted(chips([dream.id, dream.engine]), `${count(dream.tokens_used)} of ${plural(dream.token_budget, "token")}, ${dollars(dream.cost_usd)}, ${plural(dream.changes.length, "change")}`),
    dream.reason && el("p", {}, inline(dream.reason)),
    el("ul", { class: "changes" }, dream.changes.map((each) => change(dream.task_type, each))),
  );
}

function spending(budget) {
  const against = (label, used, cap, format) => [
    label,
    [format(used), cap > 0 && el("meter", { value: used, max: cap, high: 0.8 * cap, optimum: 0, "aria-label": label })],
    cap == null ? "no cap" : `of ${format(cap)}`,
  ];
  return figures(
    against(`Tokens in ${budget.month}`, budget.tokens_used, budget.token_cap, count),
    against(`Cost in ${budget.month}`, budget.cost_usd, budget.cost_cap_usd, dollars),
    ["Next scheduled dream", budget.next_run ? time(budget.next_run) : "None", budget.schedule],
  );
}

function start(task) {
  ask({
    title: "Dream now",
    about: "A dream reads this task type's memory and proposes changes. With a model set up, it spends tokens.",
    verb: "Start",
    done: "Started.",
    fields: [
      { name: "hold", label: "Wait for my approval", checkbox: true, value: true },
      { name: "dry_run", label: "Dry run: only show what it would change", checkbox: true },
    ],
    send: (values) => post("dreams", { task_type: task, hold: "hold" in values, dry_run: "dry_run" in values }),
  });
}

export async function dreamsView({ task }, { admin, drawAgainSoon }) {
  if (!admin) return notice("Dreams need an admin key.", "accent");
  const [{ dreams }, budget] = await Promise.all([get("dreams", { task_type: task }), get("dream-budget")]);
  if (dreams.some(isUnderWay)) drawAgainSoon();
  return [
    spending(budget),
    el("div", { class: "actions" }, button("Dream now", () => start(task), { id: "dream", class: "primary" }), dreams.length === 0 && muted("This task type has had no dream.")),
    dreams.map(dreamCard),
  ];
}
