package dev.halom.memory.intake;

import dev.halom.formats.event.EventKind;
import dev.halom.formats.event.Report;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.Scope;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Rejection;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.JsonDocuments;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import dev.halom.text.redaction.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns one input record into journal records, or into a rejection. Pure, and never throws on any input. */
public final class Admission {
    public sealed interface Result {}

    public record Admitted(List<JournalRecord> records, List<Digest> digests) implements Result {}

    public record Refused(Rejection rejection) implements Result {}

    private static final Logger LOG = LoggerFactory.getLogger(Admission.class);
    private static final int MAX_CURATION_BYTES = 800_000;

    /** More than fits in Kafka's usual 1 MiB, but a compressed record can be far larger than that. */
    private static final int MAX_SUBMITTED_BYTES = 2 << 20;

    private static final long MAX_EVENT_NODES = 600_000;

    private final EventReader reader;
    private final Signer signer;
    private final Redactor redactor;
    private final int generation;
    private final int erasedBefore;

    public Admission(Redactor redactor, Generation generation) {
        this(redactor, generation.number(), generation.erasedBefore());
    }

    /** For a memory from which nothing has been erased. */
    public Admission(Redactor redactor, int generation) {
        this(redactor, generation, 0);
    }

    private Admission(Redactor redactor, int generation, int erasedBefore) {
        this.erasedBefore = erasedBefore;
        this.redactor = redactor;
        this.reader = EventReader.forTopics(redactor);
        this.signer = new Signer(redactor);
        this.generation = generation;
    }

    public Result admit(Source source, long receivedAt, byte @Nullable [] value) {
        try {
            if (value == null) {
                throw new InvalidFieldException("", "the record has no value");
            }
            EventKind kind = EventKind.ofTopic(source.topic());
            return kind == null ? curation(source, receivedAt, value) : event(source, receivedAt, kind, value);
        } catch (InvalidFieldException e) {
            return refused(source, receivedAt, e.field(), String.valueOf(e.getMessage()));
        } catch (HalomException e) {
            return refused(source, receivedAt, "", String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return refused(source, receivedAt, "", "not JSON in UTF-8");
        } catch (RuntimeException | StackOverflowError e) {
            // Nothing has been written yet, so one record that trips a fault need not stop all the others.
            LOG.error(
                    "Could not read the record at {}: {} at {}",
                    source,
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(5).toList());
            return refused(
                    source, receivedAt, "", "could not be read (" + e.getClass().getSimpleName() + ")");
        }
    }

    private Admitted event(Source source, long receivedAt, EventKind kind, byte[] value) throws IOException {
        JsonDocuments.Document document;
        try (JsonDocuments documents = JsonDocuments.of(value, EventReader.FIELDS, MAX_EVENT_NODES)) {
            document = documents.next();
            if (document == null || documents.next() != null) {
                throw new InvalidFieldException("", "a record must hold exactly one event");
            }
        }
        List<JournalRecord> records = new ArrayList<>(1);
        List<Digest> digests = new ArrayList<>(0);
        for (Report report : reader.read(document.value(), kind, Scope.DEFAULT_NAMESPACE)) {
            report.pieces().forEach(piece -> records.add(new JournalRecord(source, receivedAt, Signer.sign(piece))));
            if (!report.digest().isEmpty() || !report.facts().sessionId().isEmpty()) {
                digests.add(new Digest(
                        report.run(),
                        receivedAt,
                        report.facts().outcome(),
                        report.facts().sessionId(),
                        report.digest()));
            }
        }
        return new Admitted(records, digests);
    }

    private Admitted curation(Source source, long receivedAt, byte[] value) {
        if (value.length > MAX_SUBMITTED_BYTES) {
            throw new InvalidFieldException("", "the record is too large for the journal");
        }
        JournalRecord submitted = Stored.decode(value, JournalRecord.class);
        Submissions.check(submitted.change(), redactor);
        Change checked =
                submitted.change() instanceof Folded folded ? SummaryChecks.checked(folded) : submitted.change();
        // A record that brings its own time comes from a backup, and so do its ids.
        Change change = signer.resign(checked, submitted.receivedAt() > 0 ? Generation.OF_BACKUP : generation);
        if (change instanceof Dreamed dreamed && dreamed.generation() > 0 && dreamed.generation() < erasedBefore) {
            // It may have read what has since been erased. What it cost still counts.
            change = new Dreamed(
                    dreamed.scope(),
                    dreamed.dreamId(),
                    dreamed.step(),
                    List.of(),
                    dreamed.costUsd(),
                    dreamed.generation());
        }
        JournalRecord record = new JournalRecord(
                source, submitted.receivedAt() > 0 ? Math.min(submitted.receivedAt(), receivedAt) : receivedAt, change);
        byte[] stored = change instanceof Folded ? Stored.encode(record) : Stored.encodeAsJson(record);
        if (stored.length > MAX_CURATION_BYTES) {
            throw new InvalidFieldException("", "the record is too large for the journal");
        }
        return new Admitted(List.of(record), List.of());
    }

    private Refused refused(Source source, long receivedAt, String field, String reason) {
        return new Refused(Rejection.of(source, receivedAt, field, reason, generation));
    }
}
