package dev.halom.dreams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.dreams.engine.ComparableText;
import dev.halom.dreams.engine.DreamInput;
import dev.halom.dreams.engine.RulesEngine;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.journal.Dreamed;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesEngineTest {
    private final DreamFixture bed = new DreamFixture();

    private List<DreamOperation> dream() {
        List<DreamOperation> operations =
                new RulesEngine().dream(bed.input(), bed).operations();
        bed.submit(new Dreamed(
                DreamFixture.SCOPE, "d" + UUID.randomUUID().hashCode(), DreamOutput.Step.APPLY, operations, 0, 1));
        return operations;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | enrich the lead before drafting the email | Enrich leads before drafting emails
            true  | connection to warehouse refused by server | the connection to the warehouse was refused by the remote server
            true  | don't retry a declined card               | do not retry declined cards
            true  | לבדוק את המלאי לפני אישור ההזמנה             | לבדוק המלאי לפני אישור ההזמנה
            false | enrich the lead before drafting the email | draft the email before enriching the lead
            false | retry declined cards at the gateway twice | never retry declined cards at the gateway twice
            false | retry declined cards at the gateway twice | don't retry declined cards at the gateway twice
            false | failed to read the config file from disk  | failed to write the config file from disk
            false | Stripe gateway timed out waiting upstream | Apollo gateway timed out waiting upstream
            false | send the report to finance in 3 batches   | send the report to finance in 5 batches
            false | send the weekly report with attachments   | send the weekly report without attachments
            false | route large orders through warehouse A    | route large orders through warehouse
            false | escalate refunds when amount > limit set  | escalate refunds when amount < limit set
            false | לשלוח מייל ללקוח בסוף היום                  | לא לשלוח מייל ללקוח בסוף היום
            false | timeout                                   | timeout in the payment gateway
            """)
    void tellsRewordingsFromDifferences(boolean near, String one, String other) {
        assertThat(ComparableText.of(one).isNear(ComparableText.of(other))).isEqualTo(near);
        assertThat(ComparableText.of(other).isNear(ComparableText.of(one))).isEqualTo(near);
    }

    @Test
    void mergesIntoTheCommonerItemAndTakesTheFixAlong() {
        bed.fail("db", "connection to warehouse database refused by server", "");
        bed.fail("db", "connection to warehouse database refused by server", "");
        bed.fail("db", "connection to warehouse database refused by remote server", "use the replica");
        bed.fail("crm", "connection to warehouse database refused by a busy server", "");

        assertThat(dream())
                .extracting(DreamOperation::type)
                .containsExactly(DreamOperation.Type.FIX, DreamOperation.Type.MERGE);
        DreamInput after = bed.input();
        assertThat(after.active()).hasSize(2);
        assertThat(after.line(after.active().get(0))).contains("2 runs", "Fix: use the replica");
        assertThat(dream()).isEmpty();
    }

    @Test
    void neverChainsWithinADreamOrAcrossDreams() {
        String a = "check stock levels confirm order";
        String b = "check current stock levels confirm order";
        String c = "check current regional stock levels confirm order";
        assertThat(ComparableText.of(a).isNear(ComparableText.of(c))).isFalse();
        bed.decide(a, b, c);
        bed.decide(a, b);
        bed.decide(b);

        assertThat(dream()).singleElement().extracting(DreamOperation::itemId).isEqualTo(bed.id(a));
        IntStream.range(0, 5).forEach(i -> bed.decide(c));
        assertThat(dream()).isEmpty();
    }

    @Test
    void leavesPinsDeprecationsAndFingerprintsAlone() {
        bed.decide("enrich the lead before drafting", "enrich leads before drafting", "enrich a lead before drafts");
        bed.curate("the lead before drafting", Curation.Action.PIN);
        bed.curate("leads before drafting", Curation.Action.PIN);
        bed.curate("before drafts", Curation.Action.DEPRECATE);
        for (String fingerprint : List.of("east", "west")) {
            bed.run("failures", List.of(Map.of("error", "the region is not serving", "fingerprint", fingerprint)));
        }

        assertThat(dream()).isEmpty();
    }

    @Test
    void notesACauseOfOtherTaskTypesOnce() {
        bed.fail("crm", "the mailbox is full", "");
        bed.elsewhere.put(bed.id("full"), Set.of("billing", "alerts"));

        assertThat(dream())
                .extracting(DreamOperation::text)
                .containsExactly("The same cause recurs in alerts, billing");
        assertThat(dream()).isEmpty();
    }
}
