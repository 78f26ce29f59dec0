package dev.halom.formats.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.formats.tagged.Tagged;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The bytes of the journal. Format 3 is a {@link JournalBatch}, and earlier ones hold one entry. Format 1 had two forms:
 * {@link Stored} JSON, and a packed one for what runs report.
 */
public final class JournalCodec {
    private JournalCodec() {}

    public static byte[] encode(JournalRecord record) {
        return Stored.encode(record);
    }

    /** For the curation topic, which consolidators of several builds may be reading. */
    public static byte[] encodeSubmitted(Change change) {
        byte[] json = Stored.encodeAsJson(JournalRecord.submitted(change));
        if (!(change instanceof Curated curated && curated.dependsOnTerms())) {
            return json;
        }
        // The first release would ignore the terms. Finding no action, it rejects the record instead.
        try {
            JsonNode record = Json.MAPPER.readTree(json);
            ObjectNode fields = record.withObject("/data/change");
            fields.set(Curated.EXACT_ACTION, fields.remove("action"));
            return Json.bytes(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The entries of one Kafka record of the journal, in any format. */
    public static List<JournalRecord> records(byte[] bytes) {
        return isBatch(bytes) ? Stored.decode(bytes, JournalBatch.class).records() : List.of(decode(bytes));
    }

    public static JournalBatch.Header header(byte[] bytes) {
        if (bytes.length == 0 || bytes[0] != JournalBatch.VERSION) {
            return JournalBatch.Header.of(records(bytes).get(0), 0);
        }
        try {
            return ((JournalBatch.Outside) Tagged.decode(bytes, 1, JournalBatch.Outside.class)).header();
        } catch (IOException e) {
            throw Stored.malformed(JournalBatch.class);
        }
    }

    private static boolean isBatch(byte[] bytes) {
        return bytes.length > 0
                && bytes[0] >= JournalBatch.VERSION
                && bytes[0] < '{'
                && !Character.isWhitespace(bytes[0]);
    }

    /** One entry by itself. */
    public static JournalRecord decode(byte[] bytes) {
        return bytes.length > 0 && bytes[0] == PackedJournal.VERSION
                ? PackedJournal.decode(bytes)
                : Stored.decode(bytes, JournalRecord.class);
    }
}
