package dev.halom.formats.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Decision;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.HalomException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JournalCodecTest {
    /** Users' journals hold such bytes, so they may never change. */
    private static final byte[] FORMAT_1 = Base64.getMimeDecoder().decode("""
            AQpoYWxvbS5ydW5zA4CAgICAIIGQkoLnMwVzYWxlcwrXnNeZ15PXmdedA3ItMQICczECczKAkJKC5zMCAfuouL2U3J7SP7AJBW1v
            ZGVsBHJvb3QHc2Vzc2lvbgEHcmVjZWlwdAEEdXNlZAEBZAEFd2FzLWT+//////////8BDGVucmljaCBmaXJzdAVvcmRlcgEHAgFm
            AARiYXNoDU5vIG1vZHVsZSAneCcDZml4AQVtaW5lZAVwcmludAEJCW5vIG1vZHVsZRBObyBtb2R1bGUgPG5hbWU+AXgBDU5vIG1v
            ZHVsZSAneCcBAWYABGJhc2gAA2ZpeAEFbWluZWQFcHJpbnQBCQAAAAAC
            """);

    private static final Run RUN = new Run(new Scope("sales", "לידים"), "r-1", List.of("s1", "s2"), 1_780_000_000_000L);

    private static final JournalRecord EVERY_FIELD = record(new Observed(
            RUN,
            new RunFacts(Outcome.FAILURE, 0.04, 1_200, "model", "root", "session", List.of("receipt"), List.of("used")),
            List.of(new Observed.SignedDecision(
                    "d",
                    List.of(new FormerId("was-d", -2)),
                    new Decision("enrich first", "order", Outcome.SUCCESS, 7))),
            List.of(
                    failure(
                            "No module 'x'",
                            new Cause("no module", "No module <name>", "x", "No module 'x'", Cause.Tone.NEEDS_SUBJECT)),
                    failure("", Cause.NONE))));

    private static JournalRecord record(Change change) {
        return new JournalRecord(new Source("halom.runs", 3, 1L << 40), 1_780_000_000_001L, change);
    }

    private static Observed.SignedFailure failure(String error, Cause cause) {
        return new Observed.SignedFailure(
                "f",
                List.of(),
                new Failure("bash", error, "fix", List.of(Phrase.of("mined")), "print", true, 9),
                cause);
    }

    @Test
    void thePackedFormatIsStillRead() {
        assertThat(JournalCodec.decode(FORMAT_1)).isEqualTo(EVERY_FIELD);
    }

    @Test
    void everyConstantAndALongTextComeBack() {
        for (Outcome outcome : Outcome.values()) {
            JournalRecord record = record(new Observed(
                    RUN,
                    new RunFacts(
                            outcome,
                            outcome == Outcome.SUCCESS ? Double.valueOf(0) : null,
                            0,
                            "",
                            "",
                            "",
                            List.of(),
                            List.of()),
                    List.of(),
                    Stream.of(Cause.Tone.values())
                            .map(tone -> failure("é😀".repeat(5_000), new Cause("s", "m", "", "m", tone)))
                            .toList()));

            assertThat(JournalCodec.decode(JournalCodec.encode(record))).isEqualTo(record);
        }
    }

    @Test
    void jsonSaysTheSameAndIsReadToo() {
        byte[] json = Stored.encodeAsJson(JournalCodec.decode(FORMAT_1));

        assertThat(new String(json, UTF_8)).startsWith("{\"v\":1,");
        assertThat(JournalCodec.decode(json)).isEqualTo(EVERY_FIELD);
    }

    @Test
    void aRecordOfAnyOtherLengthIsRefused() {
        for (int length = 0; length <= FORMAT_1.length + 1; length++) {
            byte[] damaged = Arrays.copyOf(FORMAT_1, length);
            if (length != FORMAT_1.length) {
                assertThatThrownBy(() -> JournalCodec.decode(damaged)).isInstanceOf(HalomException.class);
            }
        }
    }

    @Test
    void aLaterFormatIsRefusedByName() {
        assertThatThrownBy(() -> JournalCodec.decode(new byte[] {3, 0})).hasMessageContaining("has format 3");
    }
}
