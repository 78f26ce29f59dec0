package dev.halom.dreams;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.dreams.engine.DreamInput;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.MemoryTopics;
import dev.halom.dreams.engine.PastRun;
import dev.halom.dreams.engine.RunChoice;
import dev.halom.dreams.engine.Snapshot;
import dev.halom.dreams.engine.UnavailableException;
import dev.halom.dreams.leader.DreamConfig;
import dev.halom.dreams.ledger.Allowance;
import dev.halom.dreams.ledger.Dream;
import dev.halom.dreams.ledger.EngineName;
import dev.halom.dreams.ledger.Entry;
import dev.halom.dreams.ledger.Ledger;
import dev.halom.dreams.ledger.Limits;
import dev.halom.dreams.ledger.Plan;
import dev.halom.dreams.ledger.Schedule;
import dev.halom.dreams.ledger.Spend;
import dev.halom.formats.generation.Control;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Times;
import dev.halom.text.digest.Digests;
import dev.halom.text.redaction.Redactor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Dreams, the month's budget and estimates, as the API shows them. */
final class DreamViews {
    private static final Duration CATCH_UP = Duration.ofSeconds(3);

    private final DreamConfig config;
    private final Ledger ledger;
    private final DreamOutputs outputs;

    DreamViews(DreamConfig config, Ledger ledger, DreamOutputs outputs) {
        this.config = config;
        this.ledger = ledger;
        this.outputs = outputs;
    }

    List<ObjectNode> dreams(List<Dream> dreams, Control control) {
        Map<String, Optional<DreamOutput>> texts = outputs.of(dreams, control);
        List<ObjectNode> views = new ArrayList<>();
        for (Dream dream : dreams) {
            // A dream shows as completed only once its changes can be shown too.
            boolean onItsWay = dream.status() == Dream.Status.COMPLETED && !texts.containsKey(dream.id());
            ObjectNode view = figures(onItsWay ? dream.in(Dream.Status.RUNNING) : dream);
            ArrayNode changes = view.putArray("changes");
            texts.getOrDefault(dream.id(), Optional.empty()).ifPresent(output -> addChanges(output, changes));
            views.add(view);
        }
        return views;
    }

    private static ObjectNode figures(Dream dream) {
        Plan plan = dream.plan();
        Dream.Result result = dream.result();
        ObjectNode view = Json.object()
                .put("id", dream.id())
                .put("namespace", dream.scope().namespace())
                .put("task_type", dream.scope().taskType())
                .put("status", Json.name(dream.status()))
                .put("engine", result.engine().label())
                .put("requested_engine", plan.engine().label());
        putUnlessEmpty(view, "reason", result.reason());
        view.put("tokens_used", dream.spend().tokens())
                .put("token_budget", plan.tokenBudget())
                .put("cost_usd", dream.spend().usd())
                .put("cost_assumed", dream.pricesAssumed())
                .put("max_transcripts", plan.maxTranscripts())
                .put("transcripts_read", result.transcripts())
                .put("transcripts_left_out", result.leftOut())
                .put("scheduled", plan.scheduled())
                .put("dry_run", plan.dryRun())
                .put("awaiting_approval", dream.awaitsApproval())
                .put("applied", result.applied() && dream.status() == Dream.Status.COMPLETED)
                .put("created_at", Times.format(dream.createdAt()));
        putUnlessEmpty(view, "ended_at", result.endedAt() == 0 ? "" : Times.format(result.endedAt()));
        putUnlessEmpty(view, "held_dream_id", result.heldId());
        ArrayNode dropped = view.putArray("dropped");
        for (Dream.Dropped operation : result.dropped()) {
            ObjectNode entry = dropped.addObject().put("place", operation.place());
            putUnlessEmpty(entry, "type", operation.type());
            putUnlessEmpty(entry, "item_id", operation.itemId());
            entry.put("reason", operation.reason());
        }
        return view;
    }

    /** Redacted once more, since a pattern may have been added after the text was stored. */
    private void addChanges(DreamOutput output, ArrayNode changes) {
        Redactor redactor = config.context().redactor();
        for (int i = 0; i < output.operations().size(); i++) {
            DreamOperation operation = output.operations().get(i);
            DreamOutput.Effect effect = output.effects().get(i);
            ObjectNode change = changes.addObject()
                    .put("type", Json.name(operation.type()))
                    .put("item_id", operation.itemId())
                    .put("text", redactor.redact(operation.text()));
            putUnlessEmpty(change, "into_id", operation.intoId());
            putUnlessEmpty(change, "before", redactor.redact(effect.before()));
            putUnlessEmpty(change, "after", redactor.redact(effect.after()));
            putUnlessEmpty(change, "skipped", effect.skipped());
            if (operation.type() == DreamOperation.Type.ADD) {
                addProspect(operation, effect, change, redactor);
            }
            ArrayNode evidence = change.putArray("evidence");
            operation.citedRuns().forEach(evidence::add);
            operation.citedItems().forEach(evidence::add);
        }
    }

    /** A lesson of format 1 has none of these. */
    private static void addProspect(
            DreamOperation lesson, DreamOutput.Effect effect, ObjectNode change, Redactor redactor) {
        Grounds grounds = lesson.grounds();
        if (grounds != null) {
            change.put("confirms", !effect.before().isEmpty())
                    .put("runs", grounds.runs())
                    .put("failed_runs", grounds.failed());
        }
        if (effect.line() > 0) {
            change.put("served", true).put("served_reason", "Agents get it as line " + effect.line() + ".");
        } else if (!effect.unserved().isEmpty()) {
            change.put("served", false)
                    .put("served_reason", "Agents do not get it, because " + redactor.redact(effect.unserved()) + ".");
        }
    }

    ObjectNode budget(String namespace) {
        Limits limits = config.limits();
        Schedule schedule = config.schedule();
        String month = schedule.month(config.now());
        Spend own = ledger.spent(month, namespace);
        Allowance left = limits.allowance(limits.monthlyTokens(), ledger.spent(month));
        Entry.Tick tick = ledger.tick();
        Long next = schedule.after(tick == null ? config.now() : tick.at());
        boolean inDollars = Double.isFinite(limits.monthlyUsd());
        ObjectNode view = Json.object();
        Stream.of(EngineName.values())
                .filter(config::isSetUp)
                .map(EngineName::label)
                .forEach(view.putArray("engines")::add);
        boolean assumed = ledger.dreams().stream()
                .anyMatch(dream -> dream.pricesAssumed()
                        && dream.scope().namespace().equals(namespace)
                        && schedule.month(dream.createdAt()).equals(month));
        return view.put("month", month)
                .put("tokens_used", own.tokens())
                .put("token_cap", limits.monthlyTokens())
                .put("tokens_left", left.tokens())
                .put("cost_usd", own.usd())
                .put("cost_assumed", assumed)
                .put("cost_cap_usd", inDollars ? Double.valueOf(limits.monthlyUsd()) : null)
                .put("cost_left_usd", inDollars ? Double.valueOf(left.usd()) : null)
                .put("engine", config.defaultPlan(true).engine().label())
                .put("schedule", schedule.expression())
                .put("time_zone", schedule.zone().getId())
                .put("next_run", next == null ? null : Times.format(Math.max(next, config.now())));
    }

    ObjectNode estimate(Scope scope, Plan plan, Control control) {
        MemoryTopics topics = new MemoryTopics(config.context().kafka(), control.activeGeneration());
        topics.drain(CATCH_UP, () -> {});
        Snapshot snapshot = new Snapshot(topics, scope, config.context().redactor(), config.now());
        Engine engine = config.engine(plan.engine());
        Snapshot.Offer offer = snapshot.offer(
                engine,
                ledger.bookmark(scope, plan.engine()),
                plan,
                config.limits().maxItems());
        Allowance allowance = config.limits()
                .allowance(plan.tokenBudget(), ledger.spent(config.schedule().month(config.now())));
        ObjectNode view = Json.object()
                .put("task_type", scope.taskType())
                .put("engine", plan.engine().label());
        Engine.Estimate estimate = Engine.Estimate.FREE;
        boolean fallsBack = false;
        try {
            String idle = engine.idleReason(offer.input());
            putUnlessEmpty(view, "reason", idle);
            estimate = idle.isEmpty() ? engine.estimate(offer.input(), allowance) : estimate;
        } catch (UnavailableException e) {
            view.put("engine", EngineName.RULES.label()).put("reason", DreamConfig.fallback(plan.engine(), e));
            fallsBack = true;
        }
        List<PastRun> digests = snapshot.digests().stream()
                .filter(digest -> !digest.text().isEmpty())
                .map(PastRun::of)
                .toList();
        return view.put("transcripts", estimate.transcripts().size())
                .put("transcripts_left_out", fallsBack ? 0 : offer.leftOut(estimate.transcripts()))
                .put("transcripts_unread", offer.input().backlog())
                .put(
                        "cost_assumed",
                        config.limits().prices().assumed() && estimate.most().usd() > 0)
                .put("worst_tokens", estimate.worst().tokens())
                .put("worst_cost_usd", estimate.worst().usd())
                .put("tokens", estimate.likely().tokens())
                .put("cost_usd", estimate.likely().usd())
                .put("max_tokens", estimate.most().tokens())
                .put("max_cost_usd", estimate.most().usd())
                .put("token_budget", plan.tokenBudget())
                .put("digests", digests.size())
                .put(
                        "tokens_per_digest",
                        Math.round(RunChoice.of(digests, List.of(), plan.maxTranscripts()).stream()
                                .mapToLong(run -> DreamInput.likelyTokens(
                                        Digests.steps(run.digest().text())))
                                .average()
                                .orElse(0)));
    }

    private static void putUnlessEmpty(ObjectNode object, String field, String text) {
        if (!text.isEmpty()) {
            object.put(field, text);
        }
    }
}
