package dev.halom.query.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Rules;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.lesson.Lesson;
import dev.halom.query.replica.TestStore;
import dev.halom.text.signature.Signatures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Memory here was signed by other rules, whose signatures this build never gives. */
class FailureLookupTest {
    private static final Scope SCOPE = new Scope("acme", "triage");

    @TempDir
    Path folder;

    private final FailureLookup lookup = new FailureLookup();

    private TestStore memoryOfVersion(int version) {
        ObjectNode rules = Json.MAPPER.valueToTree(Rules.DEFAULT);
        return new TestStore(folder, Json.MAPPER.convertValue(rules.put("code_version", version), Rules.class));
    }

    private static String learn(TestStore memory, int runs, String error, String fix) {
        Failure failure = TestStore.failure("bash", error, fix);
        Cause now = Signer.causeOf(failure);
        String subject = now.subject().isEmpty() ? "" : "`" + now.subject() + "`";
        return memory.learn(
                SCOPE,
                runs,
                failure,
                new Cause("old " + now.signature(), now.masked(), subject, now.named(), now.tone()));
    }

    private Lesson find(TestStore memory, String tool, String error) {
        Failure failure = TestStore.failure(tool, error, "");
        return lookup.find(memory.view(), SCOPE, List.of(), failure, Signer.causeOf(failure));
    }

    @Test
    void aFailureFindsItsItemAndOnlyItsOwnFix() {
        try (TestStore memory = memoryOfVersion(Rules.CODE_VERSION - 1)) {
            String module = learn(memory, 3, "ModuleNotFoundError: No module named 'yaml'", "pip install pyyaml");
            learn(memory, 4, "ModuleNotFoundError: No module named 'pytest'", "pip install pytest");
            String order = learn(memory, 1, "Order 81723 was not found", "ask for the order id");

            Lesson yaml = find(memory, "bash", "ModuleNotFoundError: No module named 'yaml'");
            assertThat(yaml.id()).isEqualTo(module);
            assertThat(yaml.fix()).isEqualTo("pip install pyyaml");
            Lesson unseen = find(memory, "bash", "ModuleNotFoundError: No module named 'numpy'");
            assertThat(unseen.id()).isEqualTo(module);
            assertThat(unseen.fix()).isNull();
            assertThat(find(memory, "", "Order 99120 was not found").id()).isEqualTo(order);
            assertThat(find(memory, "python", "Order 99120 was not found")).isNull();
            assertThat(find(memory, "bash", "The disk is on fire")).isNull();

            memory.restrictions().withhold(order, true);
            assertThat(find(memory, "bash", "Order 99120 was not found")).isNull();
        }
    }

    @Test
    void aStockWordingLendsNoFixToAnotherFailure() {
        try (TestStore memory = memoryOfVersion(Rules.CODE_VERSION - 1)) {
            Cause stock = new Cause("output a", "Failed with output", "", "Failed with output", Cause.Tone.GENERIC);
            memory.learn(SCOPE, 3, TestStore.failure("bash", "a", "add --force"), stock);
            Cause other = new Cause("output b", stock.masked(), "", stock.named(), stock.tone());

            assertThat(new ResignedCauses(memory.view().renderer(SCOPE).source()).candidates(other))
                    .containsExactly(other);
        }
    }

    @Test
    void otherRulesMayHaveMaskedNoValueOrReadAnotherLine() {
        try (TestStore memory = memoryOfVersion(Rules.CODE_VERSION - 1)) {
            String error = "ModuleNotFoundError: No module named 'yaml'";
            memory.learn(
                    SCOPE,
                    1,
                    TestStore.failure("bash", error, "pip install pyyaml"),
                    new Cause("old", error, "", error, Cause.Tone.SPECIFIC));
            String quota = learn(memory, 1, "The quota is used up", "");

            assertThat(find(memory, "bash", error).fix()).isEqualTo("pip install pyyaml");
            assertThat(find(memory, "bash", "warning: The quota is used up\nKeyError: 'plan'")
                            .id())
                    .isEqualTo(quota);
        }
    }

    @Test
    void aLinesEndingIsAboutThePartBeforeIt() {
        try (TestStore memory = memoryOfVersion(Rules.CODE_VERSION - 1)) {
            String error = "main.c:3:10: fatal error: zlib.h: No such file or directory\ncompilation terminated.";
            Cause old = new Cause(
                    "old",
                    "No such file or directory: <path>",
                    "zlib.h",
                    "No such file or directory: 'zlib.h'",
                    Cause.Tone.NEEDS_SUBJECT);
            memory.learn(SCOPE, 1, TestStore.failure("gcc", error, "install zlib1g-dev"), old);

            assertThat(find(memory, "gcc", error).fix()).isEqualTo("install zlib1g-dev");
            assertThat(find(memory, "gcc", error.replace("zlib", "png")).fix()).isNull();
        }
    }

    @Test
    void underThisBuildsRulesOnlyTheSignatureCounts() {
        try (TestStore memory = memoryOfVersion(Rules.CODE_VERSION)) {
            learn(memory, 1, "Order 81723 was not found", "");
            assertThat(find(memory, "bash", "Order 81723 was not found")).isNull();
        }
    }

    @Test
    void theIndexIsBoundedAndKeepsTheBestItems() {
        try (TestStore memory = new TestStore(folder)) {
            String filler = " is over its quota".repeat(12);
            memory.put(
                    SCOPE,
                    IntStream.rangeClosed(1, 7_000)
                            .mapToObj(n -> TestStore.item(SCOPE, "api", name(n) + filler, n, ""))
                            .toList());

            ResignedCauses causes =
                    new ResignedCauses(memory.view().renderer(SCOPE).source());

            assertThat(causes.bytes()).isBetween(ResignedCauses.MAX_BYTES, ResignedCauses.MAX_BYTES + 2_000);
            assertThat(causes.candidates(Signatures.of(name(7_000) + filler)))
                    .extracting(Cause::signature)
                    .contains(name(7_000) + filler);
        }
    }

    /** Letters only, since digits would be masked. */
    private static String name(int number) {
        return Integer.toString(number)
                .chars()
                .mapToObj(digit -> Character.toString('k' + digit - '0'))
                .collect(Collectors.joining());
    }
}
