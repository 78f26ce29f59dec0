// The task types with their health, or how to send the first run.
import { badge, card, copyButton, el, figures, inline, muted, table, toneOf } from "./dom.js";
import { count, decimal } from "./format.js";
import { linkTo, place } from "./place.js";

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function firstRun({ keys }) {
  const url = new URL("v1/runs", location.href);
  if (place().namespace) url.searchParams.set("namespace", place().namespace);
  const command = `curl ${shellWord(url.href)}${keys ? ' -H "Authorization: Bearer $HALOM_API_KEY"' : ""} -d '{
  "task_type": "lead_enrichment", "run_id": "run-1", "outcome": "success",
  "failures": [{"tool": "apollo", "error": "HTTP 403", "fix": "send the X-Version header"}]
}'`;
  return [
    el("h1", {}, "No memory here yet"),
    muted("When a run reports what failed and what it decided, the next run gets the lesson. This page fills in by itself."),
    card(
      "Send the first run",
      copyButton(command),
      el("pre", { id: "first-run" }, command),
      muted("Or send a file of runs with ", el("code", {}, "halom publish runs.jsonl"), ". With the services apart, runs go to the ingest service's address."),
    ),
  ];
}

export function overview(_, { health, caller }) {
  if (health.length === 0) return firstRun(caller);
  const total = (field) => count(health.reduce((sum, each) => sum + each[field], 0));
  const row = (each) => [
    el("a", { href: linkTo({ task: each.task_type }) }, inline(each.task_type)),
    badge(each.verdict),
    ...[each.runs, each.items, each.faded, each.without_evidence, each.unused].map(count),
    decimal(each.debt_ratio),
  ];
  return [
    el("h1", {}, "Task types"),
    figures(
      ["Task types", count(health.length)],
      ["Runs", total("runs")],
      ["Active items", total("items")],
      ["Needing attention", count(health.filter(({ verdict }) => ["warn", "bad"].includes(toneOf(verdict))).length)],
    ),
    card(
      "Health",
      null,
      table(["Task type", "Health", "#Runs", "#Active items", "#Faded", "#No evidence", "#Unused", "#Debt"], health.map(row)),
      muted("Debt is the mean of three shares of the active items: faded, without evidence, and long unused. Under 0.2 is healthy."),
    ),
  ];
}

export function sidebar(here, health) {
  const link = (target, current, ...children) => el("a", { href: linkTo(target), "aria-current": current && "page" }, children);
  const entry = ({ task_type: task, verdict, runs }) =>
    link(
      { task, view: here.task && here.view },
      here.task === task,
      el("span", { class: `dot ${toneOf(verdict)}`, role: "img", "aria-label": verdict, title: verdict }),
      inline(task),
      el("small", { title: "runs" }, count(runs)),
    );
  const atStatus = !here.task && here.view === "status";
  return [link({ view: "status" }, atStatus, "Status"), link({}, !here.task && !atStatus, "All task types"), health.map(entry)];
}
