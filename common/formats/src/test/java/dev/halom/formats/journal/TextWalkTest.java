package dev.halom.formats.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On records that the walk has never been told of. */
class TextWalkTest {

    public record Call(String toolName, List<String> arguments) {}

    public record Step(String error, String fix, Phrase hint, List<Call> calls) {}

    public record Trace(String goal, Outcome outcome, Map<String, String> labels, List<Step> steps, String itemId) {}

    private static final String ITEM_ID = ItemIds.pattern(new Scope("n", "t").key(), "words");

    private static Trace trace(String goal, Map<String, String> labels, Step... steps) {
        return new Trace(goal, Outcome.FAILURE, labels, List.of(steps), ITEM_ID);
    }

    @Test
    void visitsEveryTextButNoConstantOrHash() {
        Step step = new Step("e", "", Phrase.of("use ").value("x", "<n>"), List.of(new Call("t", List.of("a"))));
        List<String> seen = new ArrayList<>();

        TextWalk.forEach(trace("g", Map.of("k", "v"), step), (field, text) -> seen.add(field + "=" + text));

        assertThat(seen)
                .containsExactly(
                        "goal=g",
                        "labels=k",
                        "labels.k=v",
                        "steps.error=e",
                        "steps.hint=use x",
                        "calls.tool_name=t",
                        "calls.arguments=a");
    }

    @Test
    void removesTheSmallestPartThatEnclosesAText() {
        Trace before = trace(
                "help ana lee",
                Map.of("owner", "ana lee", "ana lee", "yes", "os", "linux"),
                new Step("no ana lee", "", Phrase.EMPTY, List.of()),
                new Step("denied", "", Phrase.of("ask ana ").value("lee", "<name>"), List.of()),
                new Step(
                        "slow",
                        "ask ana lee",
                        Phrase.EMPTY,
                        List.of(new Call("ana lee", List.of()), new Call("ls", List.of("ana lee", "-l")))));

        assertThat(TextWalk.without(before, (field, text) -> text.contains("ana lee")))
                .isEqualTo(trace(
                        "",
                        Map.of("os", "linux"),
                        new Step("slow", "", Phrase.EMPTY, List.of(new Call("ls", List.of("-l"))))));
    }
}
