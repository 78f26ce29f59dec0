package dev.halom.dreams.leader;

import dev.halom.dreams.ledger.Bookmark;
import dev.halom.dreams.ledger.Dream;
import dev.halom.dreams.ledger.Entry;
import dev.halom.dreams.ledger.Ledger;
import dev.halom.dreams.ledger.Term;
import dev.halom.formats.generation.Control;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.util.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Starts dreams, carries out orders and runs the housekeeping, for as long as this consolidator leads. */
final class Leader implements AutoCloseable {
    private static final int MAX_RUNNING = 4;
    private static final long STOP_SECONDS = 10;

    private final DreamConfig config;
    private final Ledger ledger;
    private final Term term;
    private final Housekeeping housekeeping;
    private final Map<String, Future<?>> running = new HashMap<>();
    /** Bounded by {@link #MAX_RUNNING}, with one more for the housekeeping. */
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "halom-dream");
        thread.setDaemon(true);
        return thread;
    });

    private Future<?> choresDone = CompletableFuture.completedFuture(null);

    Leader(DreamConfig config, Ledger ledger) {
        this.config = config;
        this.ledger = ledger;
        this.term = new Term(config.context().kafka(), ledger);
        this.housekeeping = new Housekeeping(config, ledger, term);
    }

    boolean isOver() {
        return term.isOver();
    }

    /** Whether the last step left nothing to start, or to wait for. */
    boolean isIdle() {
        return running.isEmpty() && ledger.dreams().stream().allMatch(Dream::isOver);
    }

    void step() {
        running.values().removeIf(Future::isDone);
        ledger.refresh();
        ledger.orders().forEach(order -> term.commit(() -> carryOut(order)));
        Control control = config.control();
        Set<Scope> busy = new HashSet<>();
        List<Dream> open = Lists.without(ledger.dreams(), Dream::isOver);
        for (Dream dream : open) {
            if (running.containsKey(dream.id())) {
                busy.add(dream.scope());
            } else if (dream.status() == Dream.Status.RUNNING) {
                term.commit(() -> abandon(dream));
            }
        }
        if (control == null || !control.hidden().isEmpty()) {
            return;
        }
        // A dream that somebody is waiting for goes ahead of the schedule's.
        for (Dream dream : open.stream()
                .sorted(Comparator.comparing(each -> each.plan().scheduled()))
                .toList()) {
            if (dream.status() == Dream.Status.PENDING && running.size() < MAX_RUNNING && busy.add(dream.scope())) {
                Dream started = dream.in(Dream.Status.RUNNING);
                term.commit(() -> List.of(Ledger.put(started)));
                running.put(
                        dream.id(),
                        threads.submit(new DreamRun(config, ledger, term, started, control.activeGeneration())));
            }
        }
        if (choresDone.isDone() && housekeeping.areDue()) {
            choresDone = threads.submit(() -> housekeeping.run(control.activeGeneration()));
        }
    }

    /** Its last call may have been billed, so the reservation stays charged and the call is not made again. */
    private List<ProducerRecord<String, byte[]>> abandon(Dream dream) {
        String reason = "the consolidator stopped while it ran"
                + (dream.spend().tokens() > 0 ? "; what it had reserved stays charged" : "");
        ProducerRecord<String, byte[]> failed = Ledger.put(dream.ended(
                Dream.Status.FAILED, Dream.Result.nothing(dream.plan().engine(), reason, config.now())));
        return dream.spend().usd() == 0
                ? List.of(failed)
                : List.of(
                        failed,
                        step(dream, DreamOutput.Step.RECORD, dream.spend().usd()));
    }

    private List<ProducerRecord<String, byte[]>> carryOut(Entry.Order order) {
        Dream dream = ledger.dream(order.dreamId());
        ProducerRecord<String, byte[]> done = Ledger.delete(order.key());
        if (dream == null || !dream.allows(order.action())) {
            return List.of(done);
        }
        if (dream.status() == Dream.Status.RUNNING) {
            // The dream sees the order itself, and settles before it ends.
            return List.of();
        }
        return switch (order.action()) {
            case CANCEL -> turnedDown(dream.in(Dream.Status.CANCELED), done);
            case APPROVE -> List.of(done, Ledger.put(dream.approved()), step(dream, DreamOutput.Step.APPLY, 0));
            case REVERT -> {
                List<ProducerRecord<String, byte[]>> records = turnedDown(dream.in(Dream.Status.REVERTED), done);
                yield dream.result().changes() == 0
                        ? records
                        : Lists.plus(records, step(dream, DreamOutput.Step.REVERT, 0));
            }
        };
    }

    /** Its transcripts are unread again, so that it can be run once more. */
    private List<ProducerRecord<String, byte[]>> turnedDown(Dream dream, ProducerRecord<String, byte[]> done) {
        Bookmark bookmark = ledger.bookmark(dream.scope(), dream.result().engine());
        Bookmark rewound = bookmark.without(dream.id());
        return rewound.equals(bookmark)
                ? List.of(done, Ledger.put(dream))
                : List.of(done, Ledger.put(dream), Ledger.put(rewound));
    }

    /** The record names no operations. The learner uses its stored ones, which an erasure may have cut. */
    private static ProducerRecord<String, byte[]> step(Dream dream, DreamOutput.Step step, double costUsd) {
        return Term.journal(new Dreamed(dream.scope(), dream.id(), step, List.of(), costUsd, 0));
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        threads.shutdownNow();
        try {
            threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        term.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
