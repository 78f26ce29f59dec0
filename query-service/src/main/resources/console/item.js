// One item: a row that opens to its evidence, fix, rivals and history.
import { get } from "./api.js";
import { curationButtons } from "./curation.js";
import { badge, el, facts, fill, inline, stored } from "./dom.js";
import { count, decimal, percent, plural, time } from "./format.js";
import { linkTo } from "./place.js";

/** The ids of the open rows, which stay open when the page is drawn again. */
const opened = new Set();

function outcomes({ successes = 0, failures = 0 }) {
  const known = successes + failures;
  return known > 0 && `succeeded in ${count(successes)} of ${plural(known, "run")} (${percent(successes / known)})`;
}

export const itemLink = (taskType, id, label) => el("a", { href: linkTo({ task: taskType, item: id }) }, label);

export const chips = (texts) => texts.map((text) => el("code", { dir: "auto", class: "chip" }, text));

function whyServed(item, line) {
  if (line > 0) return `Yes, as line ${line}: ${item.pinned ? "it is pinned" : "it ranks high by its score, adjusted for usefulness"}.`;
  const answer = el("span", {}, "…");
  get("explain", { task_type: item.task_type, id: item.id }).then(
    ({ near_misses }) => {
      const miss = near_misses.find(({ id }) => id === item.id);
      fill(answer, miss ? ["No: ", inline(miss.detail), "."] : "Memory has changed since this page was drawn. Refresh it.");
    },
    (error) => fill(answer, error.message),
  );
  return answer;
}

function details(item, line) {
  const rival = (each) => el("div", {}, itemLink(item.task_type, each.id, inline(each.content)), " ", outcomes(each) || "no outcomes yet");
  const action = (each) => el("div", {}, `${time(each.at)}: ${each.action} by `, inline(each.by), each.reason && [": ", inline(each.reason)]);
  const dream = (each) => el("div", {}, chips([each.dream_id]), each.type, each.text && [": ", inline(each.text)]);
  return facts(
    ["Served", whyServed(item, line)],
    ["Fix", item.fix && stored(item.fix)],
    ["Tool", chips(item.tools ?? (item.tool ? [item.tool] : []))],
    ["Signature", item.signature && stored(item.signature, "mono")],
    ["Topic", item.topic && stored(item.topic)],
    [item.origin === "failure" ? "Its runs" : "Outcomes", outcomes(item)],
    ["Rivals", item.rivals?.map(rival)],
    ["Evidence", item.evidence.length > 0 ? chips(item.evidence) : "None: it was added or imported."],
    ["Life", `First seen ${time(item.created_at)}, last used ${time(item.last_used)}. Weight ${decimal(item.weight)}.`],
    ["Curation", item.curation?.map(action)],
    ["Dreams", item.dreams?.map(dream)],
    ["Id", itemLink(item.task_type, item.id, el("code", {}, item.id))],
  );
}

/** `line` is its place in the block that agents get, or 0. */
export function itemRow(item, { line, admin, open }) {
  const body = el("div", { class: "body" });
  const summary = el(
    "summary",
    { id: item.id },
    stored(item.content, "content"),
    el("span", { class: "badges" }, line > 0 && badge("served"), item.pinned && badge("pinned"), item.status !== "active" && badge(item.status), badge(item.kind)),
    el("span", { class: "number" }, plural(item.runs, "run"), el("small", {}, `score ${count(item.score)}`)),
  );
  const row = el("details", { class: `item ${item.status}`, open: open || opened.has(item.id), ontoggle }, summary, body);

  function ontoggle() {
    if (!row.open) opened.delete(item.id);
    else opened.add(item.id);
    if (row.open && !body.hasChildNodes()) fill(body, details(item, line), admin && curationButtons(item));
  }

  ontoggle();
  return row;
}
