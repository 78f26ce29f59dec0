package dev.halom.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Report;
import dev.halom.formats.experiment.Receipt;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Times;
import dev.halom.formats.util.HalomException;
import dev.halom.platform.storage.ListFile;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.signature.Signatures;
import dev.halom.text.transcript.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;

/** What must hold of the parsers of text. */
final class TextChecks {
    private static final long YEAR_10000 =
            Instant.parse("+10000-01-01T00:00:00Z").toEpochMilli();

    private TextChecks() {}

    static void time(byte[] input) {
        long millis;
        try {
            millis = Times.parse(new String(input, UTF_8));
        } catch (DateTimeException refused) {
            return;
        }
        assertThat(millis).isPositive();
        if (millis < YEAR_10000) {
            assertThat(Times.parse(Times.format(millis))).isEqualTo(millis);
        }
    }

    static void receipt(byte[] input) {
        Receipt receipt = Receipt.parse(new String(input, UTF_8));
        if (receipt != null) {
            assertThat(Receipt.parse(receipt.encode())).isEqualTo(receipt);
        }
    }

    /** An entry with an invisible mark in it would match nothing, and nobody would see why. */
    static void listFile(byte[] input) throws IOException {
        Path file = Files.write(Files.createTempFile("halom-list", ".txt"), input);
        try {
            assertThat(ListFile.read(file))
                    .allSatisfy(entry -> assertThat(entry)
                            .isNotBlank()
                            .doesNotStartWith("#")
                            .doesNotContain("\uFEFF", "\0", "\r", "\n"));
        } catch (HalomException refused) {
            assertThat(refused).hasMessageContaining(file.getFileName().toString());
        } finally {
            Files.delete(file);
        }
    }

    static void transcript(byte[] input) throws IOException {
        String wrapped = "{\"transcript\":" + new String(input, UTF_8) + "}";
        RecordChecks.values(wrapped.getBytes(UTF_8)).forEach(run -> mine(run.path("transcript")));
    }

    static void shellLines(byte[] input) {
        String[] parts = (new String(input, UTF_8) + "\f\f").split("\f", 4);
        ArrayNode messages = Json.MAPPER.createArrayNode();
        addCall(messages, "bash", parts[0], "Exit code 1\n" + parts[1]);
        addCall(messages, "bash", parts[2], "Exit code 0");
        assertThat(mine(messages)).as("the reports of a valid run").hasSize(1);
    }

    /** One parser decides whether a result is an error, and another finds its cause. */
    static void toolResult(byte[] input) {
        ArrayNode messages = Json.MAPPER.createArrayNode();
        addCall(messages, "api", "list", new String(input, UTF_8));
        assertThat(mine(messages).get(0).failures()).hasSizeLessThan(2);
        signature(input);
    }

    static void signature(byte[] input) {
        Cause cause = Signatures.of(Redactor.standard().redact(new String(input, UTF_8)));
        assertThat(List.of(cause.signature(), cause.masked(), cause.subject(), cause.named()))
                .allSatisfy(text -> assertThat(text)
                        .hasSizeLessThanOrEqualTo(Cause.MAX_CHARS)
                        .doesNotContain("\n", "\r"));
    }

    /** Redacting twice changes nothing, and no text can hide an address that follows it. */
    static void redaction(byte[] input) {
        String text = new String(input, UTF_8);
        String redacted = Redactor.standard().redact(text);
        assertThat(Redactor.standard().redact(redacted)).isEqualTo(redacted);
        assertThat(Redactor.standard().redact(text + "\n\nwrite to r.okafor7@example.net today"))
                .doesNotContain("okafor7@example.net");
    }

    private static List<Report> mine(JsonNode messages) {
        List<Report> reports = RecordChecks.ingest(
                Json.object().put("task_type", "t").put("run_id", "r").set("transcript", messages));
        for (Report report : reports) {
            assertThat(report.digest().getBytes(UTF_8)).hasSizeLessThanOrEqualTo(Transcript.MAX_DIGEST_BYTES);
            assertThat(report.failures())
                    .flatMap(Failure::minedFixes)
                    .allSatisfy(fix -> assertThat(fix.full()).isNotBlank().doesNotContain("\n", "\r"));
        }
        return reports;
    }

    private static void addCall(ArrayNode messages, String tool, String command, String result) {
        messages.addObject()
                .put("role", "assistant")
                .putObject("function_call")
                .put("name", tool)
                .put("arguments", Json.object().put("command", command).toString());
        messages.addObject().put("role", "function").put("name", tool).put("content", result);
    }
}
