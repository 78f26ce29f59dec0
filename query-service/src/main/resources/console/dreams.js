// Dreams: what each changed, what they cost, and approving or reverting them.
import { get, post } from "./api.js";
import { ask } from "./dialog.js";
import { badge, button, card, el, figures, inline, muted, notice, stored } from "./dom.js";
import { count, dollars, plural, time } from "./format.js";
import { chips, itemLink } from "./item.js";
import { linkTo } from "./place.js";

const ACTIONS = {
  cancel: { title: "Stop this dream", verb: "Stop", done: "Stopped.", about: "Memory stays as it is. What it has spent stays spent." },
  decline: { route: "cancel", title: "Turn this dream down", verb: "Turn down", done: "Turned down.", about: "Memory stays as it is." },
  approve: { title: "Approve this dream", verb: "Approve", done: "Approved.", about: "Its changes go into memory. You can revert them later." },
  revert: { title: "Revert this dream", verb: "Revert", done: "Reverted.", about: "All its changes leave memory. Counts and curation are not touched." },
};

const isUnderWay = ({ status }) => status === "pending" || status === "running";

function actionsOf(dream) {
  if (dream.awaiting_approval) return ["approve", "decline"];
  if (isUnderWay(dream)) return ["cancel"];
  return dream.status === "completed" && dream.applied ? ["revert"] : [];
}

function change(task, { type, item_id, into_id, before, after, text, skipped, evidence }) {
  const link = (id) => itemLink(task, id, el("code", {}, id));
  return el(
    "li",
    {},
    el("div", {}, badge(type), " ", link(item_id), into_id && [" into ", link(into_id)]),
    skipped && muted("Skipped: ", inline(skipped)),
    before && el("del", {}, stored(before)),
    after && el("ins", {}, stored(after)),
    text && !after?.includes(text) && stored(text),
    evidence.length > 0 && el("div", { class: "muted" }, "Evidence: ", chips(evidence)),
  );
}

function dreamCard(dream) {
  const act = (name) => {
    const send = () => post(`dreams/${encodeURIComponent(dream.id)}/${ACTIONS[name].route ?? name}`);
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
  // What is used is this namespace's own, while the cap is shared by all.
  const against = (label, used, left, cap, format) => [
    label,
    [format(used), cap > 0 && el("meter", { value: cap - left, max: cap, high: 0.8 * cap, optimum: 0, "aria-label": label })],
    cap == null ? "no cap" : `${format(left)} left of ${format(cap)}, for all namespaces`,
  ];
  return figures(
    against(`Tokens in ${budget.month}`, budget.tokens_used, budget.tokens_left, budget.token_cap, count),
    against(`Cost in ${budget.month}`, budget.cost_usd, budget.cost_left_usd, budget.cost_cap_usd, dollars),
    ["Next scheduled dream", budget.next_run ? time(budget.next_run) : "None", `schedule: ${budget.schedule}`],
  );
}

async function start(task) {
  const estimate = await get("dream-estimate", { task_type: task }).then(
    ({ engine, tokens, cost_usd }) => `With the ${engine} engine it would spend about ${plural(tokens, "token")} (${dollars(cost_usd)}).`,
    (error) => `Its cost is not known. ${error.message}`,
  );
  ask({
    title: "Dream now",
    about: `A dream reads this task type's memory and proposes changes. ${estimate}`,
    verb: "Start",
    done: "Started.",
    fields: [
      { name: "hold", label: "Wait for my approval", checkbox: true, value: true },
      { name: "dry_run", label: "Dry run: only show what it would change", checkbox: true },
    ],
    send: (values) => post("dreams", { task_type: task, hold: "hold" in values, dry_run: "dry_run" in values }),
  });
}

export async function dreamsView({ task, cursor }, { admin, drawAgainSoon }) {
  if (!admin) return notice("Dreams need an admin key.", "accent");
  const [{ dreams, next_cursor: older }, budget] = await Promise.all([get("dreams", { task_type: task, cursor }), get("dream-budget")]);
  if (dreams.some(isUnderWay)) drawAgainSoon();
  return [
    spending(budget),
    el("div", { class: "actions" }, button("Dream now", () => start(task), { id: "dream", class: "primary" }), dreams.length === 0 && muted("This task type has had no dream.")),
    dreams.map(dreamCard),
    older && el("a", { href: linkTo({ task, view: "dreams", cursor: older }) }, "Older dreams"),
  ];
}
