package dev.halom.dreams.leader;

import dev.halom.dreams.engine.DreamEndedException;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.MemoryTopics;
import dev.halom.dreams.engine.PastRun;
import dev.halom.dreams.engine.Snapshot;
import dev.halom.dreams.engine.UnavailableException;
import dev.halom.dreams.ledger.Bookmark;
import dev.halom.dreams.ledger.Dream;
import dev.halom.dreams.ledger.EngineName;
import dev.halom.dreams.ledger.Entry;
import dev.halom.dreams.ledger.Ledger;
import dev.halom.dreams.ledger.Plan;
import dev.halom.dreams.ledger.Term;
import dev.halom.formats.generation.Control;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import dev.halom.platform.kafka.ControlTopic;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one dream: reads memory, calls the engine, and commits the spending and the output in one transaction. */
final class DreamRun implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(DreamRun.class);
    /** How long a dream waits for the learner to catch up, before it uses what has been learned so far. */
    private static final Duration CATCH_UP = Duration.ofSeconds(60);

    private static final String UNPROVEN = "it changes proven lines without citing their own runs";

    private final DreamConfig config;
    private final Ledger ledger;
    private final Term term;
    private final Dream dream;
    private final Generation generation;
    private final LedgerBudget budget;
    private EngineName engineName;
    private String fallback = "";

    DreamRun(DreamConfig config, Ledger ledger, Term term, Dream dream, Generation generation) {
        this.config = config;
        this.ledger = ledger;
        this.term = term;
        this.dream = dream;
        this.generation = generation;
        this.budget = new LedgerBudget(config, ledger, term, dream, () -> check(config.control()));
        this.engineName = dream.plan().engine();
    }

    @Override
    public void run() {
        try {
            dream();
        } catch (DreamEndedException e) {
            end(e);
        } catch (RuntimeException e) {
            if (!term.isOver() && !Thread.currentThread().isInterrupted()) {
                // An exception's message may quote memory, so only its type and place are logged.
                LOG.error(
                        "Dream {} failed with {} at {}",
                        dream.id(),
                        e.getClass().getName(),
                        Stream.of(e.getStackTrace()).limit(8).toList());
                end(DreamEndedException.failed(
                        e instanceof KafkaException
                                ? "memory could not be read from Kafka"
                                : "a fault in Halom; see its log"));
            }
        }
    }

    private void dream() {
        MemoryTopics topics = new MemoryTopics(config.context().kafka(), generation);
        topics.drain(CATCH_UP, budget::checkpoint);
        Snapshot snapshot = new Snapshot(topics, dream.scope(), config.context().redactor(), config.now());
        try {
            dreamWithEngine(snapshot);
        } catch (UnavailableException e) {
            fallback = DreamConfig.fallback(engineName, e);
            engineName = EngineName.RULES;
            dreamWithEngine(snapshot);
        }
    }

    private void dreamWithEngine(Snapshot snapshot) {
        Plan plan = dream.plan();
        Engine engine = config.engine(engineName);

        Snapshot.Offer offer =
                snapshot.offer(engine, bookmark(), plan, config.limits().maxItems());
        String idle = engine.idleReason(offer.input());
        Engine.Proposal proposal = idle.isEmpty() ? engine.dream(offer.input(), budget) : Engine.Proposal.of(List.of());
        List<DreamOperation> operations =
                plan.scheduled() ? Lists.without(proposal.operations(), snapshot::wasReverted) : proposal.operations();
        List<DreamOperation> unproven =
                Lists.without(operations, operation -> !proposal.unproven().contains(operation));
        boolean applies = !plan.dryRun() && !plan.hold();
        boolean waitsWhole = applies && !unproven.isEmpty() && unproven.size() == operations.size();
        // The rest need not wait, so what has to becomes a dream of its own.
        Dream rest = applies && !unproven.isEmpty() && !waitsWhole ? heldPart(unproven.size()) : null;
        List<DreamOperation> own = rest == null ? operations : Lists.without(operations, unproven::contains);
        Dream.Result result = new Dream.Result(
                engineName,
                !fallback.isEmpty() ? fallback : rest == null && !unproven.isEmpty() ? UNPROVEN : idle,
                config.now(),
                proposal.read().size(),
                offer.leftOut(proposal.read()),
                own.size(),
                applies && !waitsWhole,
                proposal.dropped(),
                rest == null ? "" : rest.id(),
                waitsWhole);
        boolean advances = idle.isEmpty() && !plan.dryRun() && engineName != EngineName.RULES;
        Dream completed =
                (waitsWhole ? budget.charged().held() : budget.charged()).ended(Dream.Status.COMPLETED, result);
        try (ControlTopic control = new ControlTopic(config.context().kafka())) {
            term.commit(() -> {
                ledger.refresh();
                // Checked again just before the commit, so that a dream cannot write back text that was erased
                // meanwhile.
                check(control.current());
                List<ProducerRecord<String, byte[]>> records = new ArrayList<>(closing(completed, own));
                if (rest != null) {
                    records.addAll(List.of(Ledger.put(rest), output(rest, unproven)));
                }
                if (advances) {
                    records.add(Ledger.put(snapshot.advanced(bookmark(), dream.id(), proposal.read())));
                }
                return records;
            });
        }
        report(completed);
    }

    private Bookmark bookmark() {
        return ledger.bookmark(dream.scope(), engineName);
    }

    private Dream heldPart(int changes) {
        String reason = "held back from dream " + dream.id() + ": " + UNPROVEN;
        return Dream.pending(dream.scope(), dream.plan(), config.now())
                .held()
                .ended(
                        Dream.Status.COMPLETED,
                        new Dream.Result(engineName, reason, config.now(), 0, 0, changes, false, List.of(), "", true));
    }

    private void check(@Nullable Control control) {
        if (term.isOver()) {
            throw new KafkaException("this copy no longer leads dreams");
        }
        if (ledger.holds(new Entry.Order(dream.id(), Entry.Order.Action.CANCEL))) {
            throw DreamEndedException.canceled("an operator canceled it");
        }
        if (control == null || !control.hidden().isEmpty() || control.active() != generation.number()) {
            throw DreamEndedException.failed("memory was erased or replayed while it ran");
        }
    }

    private void end(DreamEndedException cause) {
        Dream ended = budget.charged()
                .ended(
                        cause.status(),
                        Dream.Result.nothing(
                                engineName, String.valueOf(cause.getMessage()), config.now(), cause.dropped()));
        List<Digest> unreadable =
                cause.unreadable().stream().map(PastRun::digest).toList();
        term.commit(() -> unreadable.isEmpty()
                ? closing(ended, List.of())
                : Lists.plus(closing(ended, List.of()), Ledger.put(bookmark().skipping(unreadable))));
        report(ended);
    }

    private List<ProducerRecord<String, byte[]>> closing(Dream ended, List<DreamOperation> operations) {
        List<ProducerRecord<String, byte[]>> records = budget.records(ended);
        return operations.isEmpty() && ended.spend().usd() == 0
                ? records
                : Lists.plus(records, output(ended, operations));
    }

    private ProducerRecord<String, byte[]> output(Dream ended, List<DreamOperation> operations) {
        DreamOutput.Step step = ended.result().applied() ? DreamOutput.Step.APPLY : DreamOutput.Step.RECORD;
        return Term.journal(new Dreamed(
                ended.scope(), ended.id(), step, operations, ended.spend().usd(), generation.number()));
    }

    private void report(Dream ended) {
        String engine = engineName.label();
        var metrics = config.context().metrics();
        Counter.builder("halom.dreams")
                .description("Dreams that have ended, by engine and final status")
                .tags("engine", engine, "status", Json.name(ended.status()))
                .register(metrics)
                .increment();
        Counter.builder("halom.dream.tokens")
                .description("Tokens charged to dreams that have ended")
                .register(metrics)
                .increment((double) ended.spend().tokens());
        Counter.builder("halom.dream.cost.usd")
                .description("US dollars charged to dreams that have ended, at the configured prices")
                .register(metrics)
                .increment(ended.spend().usd());
        LOG.info(
                "Dream {} {} on {} with {} and {}. {}",
                dream.id(),
                Json.name(ended.status()),
                engine,
                Texts.count(ended.result().changes(), "change"),
                Texts.count(ended.spend().tokens(), "token"),
                ended.result().reason());
    }
}
