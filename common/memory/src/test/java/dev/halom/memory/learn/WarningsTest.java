package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.halom.formats.item.ToolUse;
import dev.halom.formats.json.Json;
import dev.halom.memory.lesson.Lesson;
import dev.halom.text.call.CallShapes;
import dev.halom.text.transcript.Transcript;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WarningsTest {
    private final World world = new World();

    private static ArrayNode asked(String request) {
        ArrayNode messages = Json.MAPPER.createArrayNode();
        messages.addObject().put("role", "user").put("content", request);
        return messages;
    }

    private static ArrayNode call(ArrayNode messages, String tool, Map<String, ?> arguments, String result) {
        String id = "c" + messages.size();
        messages.addObject()
                .put("role", "assistant")
                .putArray("tool_calls")
                .addObject()
                .put("id", id)
                .putObject("function")
                .put("name", tool)
                .put("arguments", Json.text(arguments));
        messages.addObject().put("role", "tool").put("tool_call_id", id).put("content", result);
        return messages;
    }

    private static ArrayNode lookedAt(String parcel, String stage) {
        return call(
                asked("Redirect " + parcel),
                "track",
                Map.of("parcel_id", parcel),
                Json.text(Map.of("parcel_id", parcel, "stage", stage)));
    }

    private void runs(int count, IntFunction<ArrayNode> transcript) {
        IntStream.range(0, count).forEach(i -> world.repeat(1, "run", "transcript", transcript.apply(1_000 + i)));
    }

    private String warning(ArrayNode soFar, String tool, Map<String, ?> arguments) {
        Lesson lesson = world.renderer()
                .check(
                        tool,
                        () -> CallShapes.next(
                                Transcript.read(soFar).steps(), tool, Json.MAPPER.valueToTree(arguments)));
        return lesson == null ? "" : lesson.fix();
    }

    private void redirects(int count, String stage, String result) {
        runs(count, i -> call(lookedAt("PX" + i, stage), "redirect", Map.of("parcel_id", "PX" + i), result));
    }

    @Test
    void aStateThatTheErrorNamesIsWarnedOfAndWordedAsTheFix() {
        redirects(25, "sorted", "ok");
        redirects(4, "loaded", "Error: a loaded parcel cannot be redirected");

        String rule = "Call `redirect` only when the parcel's `stage` is `sorted`";
        assertThat(warning(lookedAt("PX7777", "loaded"), "redirect", Map.of("parcel_id", "PX7777")))
                .isEqualTo(rule);
        assertThat(warning(lookedAt("PX7777", "sorted"), "redirect", Map.of("parcel_id", "PX7777")))
                .isEmpty();
        assertThat(warning(asked("Redirect PX7777"), "redirect", Map.of("parcel_id", "PX7777")))
                .isEmpty();
        assertThat(world.only().fix()).isEqualTo(rule);
    }

    private void holds(int count, String stage, String result) {
        runs(count, i -> call(lookedAt("PX" + i, stage), "hold", Map.of("parcel_id", "PX" + i), result));
    }

    @Test
    void aFieldThatOneToolHasProvenNeedsOnlyOneFailureInAnother() {
        Map<String, String> parcel = Map.of("parcel_id", "PX7777");
        holds(6, "booked", "ok");
        holds(1, "loaded", "Error: only a booked parcel can be held");
        assertThat(warning(lookedAt("PX7777", "loaded"), "hold", parcel)).isEmpty();

        redirects(25, "sorted", "ok");
        redirects(4, "loaded", "Error: a loaded parcel cannot be redirected");
        assertThat(warning(lookedAt("PX7777", "loaded"), "hold", parcel))
                .isEqualTo("Call `hold` only when the parcel's `stage` is `booked`");
        assertThat(warning(lookedAt("PX7777", "booked"), "hold", parcel)).isEmpty();

        holds(1, "loaded", "ok");
        assertThat(warning(lookedAt("PX7777", "loaded"), "hold", parcel)).isEmpty();
    }

    @Test
    void aStateThatTheErrorDoesNotNameIsTakenForChance() {
        redirects(25, "sorted", "ok");
        redirects(4, "loaded", "Error: the depot is closed");

        assertThat(warning(lookedAt("PX7777", "loaded"), "redirect", Map.of("parcel_id", "PX7777")))
                .isEmpty();
    }

    @Test
    void tooFewCallsThatWorkedGiveNoRule() {
        redirects(5, "sorted", "ok");
        redirects(3, "loaded", "Error: a loaded parcel cannot be redirected");

        assertThat(world.only().fix()).isNull();
    }

    @Test
    void shapesAreWarnedOf() {
        runs(
                25,
                i -> call(
                        asked("Pack " + i),
                        "pack",
                        Map.of("code", "#K" + i, "boxes", List.of("a"), "sizes", List.of(1)),
                        "ok"));
        runs(
                4,
                i -> call(
                        asked("Pack " + i),
                        "pack",
                        Map.of("code", "K" + i, "boxes", List.of("a"), "sizes", List.of(1)),
                        "Error: unknown code"));
        runs(
                4,
                i -> call(
                        asked("Pack " + i),
                        "pack",
                        Map.of("code", "#K" + i, "boxes", List.of("a", "b"), "sizes", List.of(1)),
                        "Error: the counts differ"));
        runs(
                4,
                i -> call(
                        asked("Pack " + i),
                        "pack",
                        Map.of("code", "#K" + i, "boxes", List.of("a")),
                        "Error: the request is incomplete"));
        ArrayNode none = Json.MAPPER.createArrayNode();

        assertThat(warning(none, "pack", Map.of("code", "K500", "boxes", List.of("a"), "sizes", List.of(1))))
                .isEqualTo("Pass `code` as `#K` and digits");
        assertThat(warning(none, "pack", Map.of("code", "#K500", "boxes", List.of("a"), "sizes", List.of(1, 2))))
                .isEqualTo("Pass `boxes` and `sizes` as lists of the same length");
        assertThat(warning(none, "pack", Map.of("code", "#K500", "boxes", List.of("a"))))
                .isEqualTo("Always pass `sizes` to `pack`");
        assertThat(warning(none, "pack", Map.of("code", "#K500", "boxes", List.of("a"), "sizes", List.of(2))))
                .isEmpty();
    }

    @Test
    void aCauseThatSeveralToolsShareWarnsOfAnotherUnlessItIsKnownToDiffer() {
        for (String tool : List.of("weigh", "price", "insure")) {
            runs(10, i -> call(asked("Go"), tool, Map.of("crates", List.of("a")), "ok"));
            runs(1, i -> call(asked("Go"), tool, Map.of("crates", "a,b"), "Error: crates must be an array"));
        }
        runs(1, i -> call(asked("Go"), "label", Map.of("crates", "a,b"), "ok"));

        assertThat(warning(asked("Go"), "ship", Map.of("crates", "c,d")))
                .isEqualTo("Pass `crates` as a list, not as a string");
        assertThat(world.match("ship", "Error: crates must be an array").fix()).contains("as a list");
        assertThat(warning(asked("Go"), "ship", Map.of("crates", List.of("c")))).isEmpty();
        assertThat(warning(asked("Go"), "label", Map.of("crates", "c,d"))).isEmpty();
    }

    @Test
    void anIdThatCameFromNowhereIsWarnedOfOnlyIfTheWholeRunIsShown() {
        runs(25, i -> call(asked("Open locker L" + i + "."), "open", Map.of("locker", "L" + i), "ok"));
        runs(4, i -> call(asked("Open my locker."), "open", Map.of("locker", "L" + i), "Error: no such locker"));

        assertThat(warning(asked("Open mine."), "open", Map.of("locker", "L4242")))
                .contains("do not guess");
        assertThat(warning(asked("Open l4242!"), "open", Map.of("locker", "L4242")))
                .isEmpty();
        assertThat(warning(
                        call(Json.MAPPER.createArrayNode(), "ping", Map.of(), "pong"),
                        "open",
                        Map.of("locker", "L4242")))
                .isEmpty();
    }

    @Test
    void aRunThatIsSentAgainCountsItsCallsOnceAndStoresNoValue() {
        ArrayNode transcript = call(lookedAt("PX1234", "sorted"), "redirect", Map.of("parcel_id", "PX1234"), "ok");
        world.send("run", "r", "transcript", transcript);
        world.send("run", "r", "transcript", transcript);

        assertThat(world.source()
                        .record(ToolUse.key(World.SCOPE.key(), "redirect"), ToolUse.class)
                        .worked()
                        .calls())
                .isEqualTo(1);
        assertThat(Json.text(world.memory.published())).doesNotContain("1234");
    }
}
