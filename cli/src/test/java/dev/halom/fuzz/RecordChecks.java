package dev.halom.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.event.EventWriter;
import dev.halom.formats.event.Report;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.JsonDocuments;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.intake.EventReader;
import dev.halom.memory.learn.HeapMemory;
import dev.halom.operations.backup.ImportEntry;
import dev.halom.operations.backup.ImportReader;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What must hold of the parsers of records. Above all, whatever one stage accepts, the next can take. */
final class RecordChecks {
    private static final long NOW = 1_800_000_000_000L;

    private RecordChecks() {}

    static void jsonDocuments(byte[] input) throws IOException {
        try (JsonDocuments documents = JsonDocuments.of(input)) {
            int line = 1;
            for (JsonDocuments.Document next = documents.next(); next != null; next = documents.next()) {
                assertThat(next.line()).isGreaterThanOrEqualTo(line);
                line = next.line();
            }
        } catch (JsonDocuments.MalformedException refused) {
            assertThat(refused).hasMessageStartingWith("line ");
        }
    }

    /** The bytes go straight to Kafka, and also through ingest. */
    static void events(byte[] input) throws IOException {
        admit(EventKind.RUN.topic(), input);
        values(input).forEach(RecordChecks::ingest);
    }

    static void curation(byte[] input) {
        admit(Topic.CURATION, input);
    }

    static void storedRecord(byte[] input) {
        for (Runnable decode : List.<Runnable>of(
                () -> JournalCodec.records(input),
                () -> JournalCodec.header(input),
                () -> Stored.decode(input, Published.class))) {
            try {
                decode.run();
            } catch (HalomException refused) {
                assertThat(refused).hasMessageContaining("stored");
            }
        }
    }

    static void importedFile(byte[] input) throws IOException {
        ImportReader reader = new ImportReader(Redactor.standard(), "default");
        List<ImportEntry> entries = new ArrayList<>();
        try {
            values(input).forEach(value -> reader.read(value, entries::add));
        } catch (InvalidFieldException refused) {
            return;
        }
        for (ImportEntry entry : entries) {
            if (entry instanceof ImportEntry.OfJournal journal) {
                assertThat(admit(Topic.CURATION, Stored.encodeAsJson(journal.record())))
                        .as("what import accepted")
                        .isInstanceOf(Admission.Admitted.class);
            }
        }
    }

    /** The JSON values of the input, or none if it is malformed. */
    static List<JsonNode> values(byte[] input) throws IOException {
        List<JsonNode> values = new ArrayList<>();
        try (JsonDocuments documents = JsonDocuments.of(input)) {
            for (JsonDocuments.Document next = documents.next(); next != null; next = documents.next()) {
                values.add(next.value());
            }
            return values;
        } catch (JsonDocuments.MalformedException refused) {
            return List.of();
        }
    }

    /** Takes an event from a request to memory. Returns its reports, or none if it is refused. */
    static List<Report> ingest(JsonNode event) {
        List<Report> reports;
        try {
            reports = EventReader.forRequests(Redactor.standard()).read(event, EventKind.RUN, "default");
        } catch (InvalidFieldException refused) {
            return List.of();
        }
        for (Report report : reports) {
            for (Report piece : report.pieces()) {
                assertThat(admit(piece.kind().topic(), EventWriter.write(piece)))
                        .as("what ingest accepted")
                        .isInstanceOf(Admission.Admitted.class);
            }
        }
        return reports;
    }

    /** A journal record is never skipped, so one that cannot be read back or learned would stop every tenant. */
    private static Admission.Result admit(String topic, byte[] value) {
        Admission.Result result = new Admission(Redactor.standard(), 1).admit(new Source(topic, 0, 0), NOW, value);
        if (result instanceof Admission.Admitted admitted) {
            HeapMemory memory = new HeapMemory(Rules.DEFAULT);
            for (JournalRecord record : admitted.records()) {
                JournalRecord read = JournalCodec.decode(JournalCodec.encode(record));
                assertThat(read).isEqualTo(record);
                memory.learn(read);
            }
            assertThat(memory.published()).doesNotContainValue(null);
        } else {
            assertThat(((Admission.Refused) result).rejection().reason())
                    .as("the reason, which must not be admit's last resort")
                    .doesNotStartWith("could not be read");
        }
        return result;
    }
}
