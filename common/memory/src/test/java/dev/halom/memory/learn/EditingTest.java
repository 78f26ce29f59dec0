package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.item.Curation.Action;
import dev.halom.formats.item.Item;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.Json;
import dev.halom.memory.curation.Editable;
import dev.halom.memory.curation.Order;
import dev.halom.memory.curation.OrderReader;
import dev.halom.memory.curation.Preview;
import dev.halom.memory.intake.Cleaner;
import dev.halom.memory.lesson.Prompt;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Search;
import dev.halom.text.redaction.Redactor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Changes as the routes read them. Each is previewed first, and must then do just what its preview said. */
class EditingTest {
    private static final String ERROR = "user is suspended";

    private final World world = new World();
    private long ticket;

    private OrderReader reader(Map<String, ?> body) {
        world.now += 1_000;
        return new OrderReader(
                new Cleaner(Redactor.standard()),
                Fields.of(Json.MAPPER.valueToTree(body)),
                "default",
                "",
                "",
                ++ticket);
    }

    private Preview make(Order order) {
        Preview preview = Preview.of(order, world.renderer());
        world.submit(order.change());
        Editable result = editable(order.itemId());
        assertThat(result.applied()).isTrue();
        assertThat(result.served()).isEqualTo(preview.served());
        assertThat(Prompt.of(world.served(Read.DEFAULT))).isEqualTo(preview.prompt());
        return preview;
    }

    private Preview change(String id, Action action, Map<String, ?> body) {
        return make(reader(body).curate(id, action, 1));
    }

    private Preview add(String content, String fix) {
        return make(
                reader(Map.of("task_type", "t", "content", content, "fix", fix)).add());
    }

    private Editable editable(String id) {
        Item item = Objects.requireNonNull(world.source().item(id));
        return Editable.of(item, world.renderer(), ticket);
    }

    private String fail(int runs, String tool, String fix) {
        world.repeat(runs, "failure", "tool", tool, "error", ERROR, "fix", fix);
        return world.match(tool, ERROR).id();
    }

    private String hint(String tool) {
        return Prompt.hint(world.match(tool, ERROR));
    }

    @Test
    void aFixForOneToolLeavesTheOthersAndNamesItsTool() {
        fail(4, "by_name", "ask for the zip code");
        String email = fail(3, "by_email", "");

        Preview preview = change(email, Action.EDIT, Map.of("fix", "call by_name", "this_tool_only", true));
        fail(1, "by_phone", "");

        assertThat(preview.reach()).extracting(Preview.Reached::tool).containsExactly("by_email");
        assertThat(hint("by_email")).contains("call by_name");
        assertThat(hint("by_name")).contains("ask for the zip code");
        assertThat(hint("by_phone")).isEmpty();
        assertThat(world.lines())
                .singleElement()
                .asString()
                .endsWith("Fix (by_name): ask for the zip code. Fix (by_email): call by_name");
    }

    @Test
    void aChangeShowsItsReachAndOneToolCanBeDeprecatedAlone() {
        String name = fail(4, "by_name", "wait");
        fail(3, "", "wait");
        String email = fail(1, "by_email", "wait");

        Preview all = Preview.of(reader(Map.of()).curate(email, Action.DEPRECATE, 1), world.renderer());
        change(email, Action.DEPRECATE, Map.of("this_tool_only", true));
        change(name, Action.EDIT, Map.of("fix", "ask support"));

        assertThat(all.reach())
                .hasSize(3)
                .first()
                .extracting(Preview.Reached::id)
                .isEqualTo(email);
        assertThat(all.warnings()).singleElement().asString().contains("reaches 3 items", "by_name");
        assertThat(world.lines())
                .singleElement()
                .asString()
                .startsWith("by_name failed")
                .endsWith("ask support");
        assertThat(hint("by_email")).isEmpty();
    }

    @Test
    void undoGivesEachToolItsOwnWordsBack() {
        String name = fail(4, "by_name", "ask for the zip code");
        String email = fail(3, "by_email", "");
        change(email, Action.EDIT, Map.of("fix", "call by_name", "this_tool_only", true));
        List<String> before = world.lines();
        change(name, Action.EDIT, Map.of("content", "Stop", "fix", "give up"));
        fail(1, "by_phone", "");

        assertThat(change(name, Action.UNDO, Map.of()).reach()).hasSize(3);
        assertThat(hint("by_phone")).isEmpty();
        assertThat(world.lines().get(0).replace(", by_phone", "")).isEqualTo(before.get(0));
        assertThat(change(email, Action.UNDO, Map.of()).reach()).hasSize(1);
        assertThat(hint("by_email")).isEmpty();
        assertThatThrownBy(() -> change(email, Action.UNDO, Map.of())).hasMessage(Curating.NOTHING_TO_UNDO);
    }

    @Test
    void aRemovedFixStaysAwayUntilTheEditsAreReset() {
        String id = fail(3, "crm", "retry forever");

        change(id, Action.EDIT, Map.of("remove_fix", true));
        fail(3, "crm", "retry forever");

        assertThat(world.lines()).containsExactly("crm failed in 6 runs: \"user is suspended\"");
        assertThat(hint("crm")).isEmpty();
        change(id, Action.EDIT, Map.of("reset", true));
        assertThat(hint("crm")).contains("retry forever");
    }

    @Test
    void aRewordedLineKeepsTheFixThatRunsTeachOnlyIfAsked() {
        String id = fail(3, "crm", "wait");

        assertThat(change(id, Action.EDIT, Map.of("content", "Mind suspensions"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("loses the fix");
        assertThat(change(id, Action.EDIT, Map.of("content", "Mind suspensions", "keep_fix", true))
                        .served()
                        .line())
                .isEqualTo("Mind suspensions. Fix: wait");
    }

    @Test
    void aLessonThatIsAddedAgainIsServedAsWritten() {
        fail(1, "crm", "");
        String id = add("Use the v1 API", "").id();
        change(id, Action.EDIT, Map.of("content", "Use the v2 API", "fix", "send v=2"));
        change(id, Action.DEPRECATE, Map.of());

        // As the first release journalled it.
        World old = new World();
        Authored released = new Authored(World.SCOPE, "", List.of(), "Use the v1 API", "", "", "ops", "");
        old.submit(released);
        old.submit(new Curated("default", id, Action.EDIT, "Use the v2 API", "", "ops", "", 0));
        old.submit(released);

        Preview again = add("Use the V1 API", "");
        assertThat(again.served().line()).isEqualTo("Use the V1 API");
        assertThat(String.join(" ", again.warnings())).contains("brings back", "replaces", "v2");
        assertThat(old.lines()).containsExactly("Use the v2 API");
    }

    @Test
    void aStaleEditIsRefusedOnlyWhereItWouldOverwrite() {
        String id = fail(3, "crm", "wait");
        long seen = editable(id).revision();
        change(id, Action.EDIT, Map.of("fix", "ask support", "revision", seen));

        change(id, Action.EDIT, Map.of("content", "Mind suspensions", "revision", seen));
        world.submit(reader(Map.of("fix", "wait longer", "revision", seen))
                .curate(id, Action.EDIT, 1)
                .change());

        assertThat(editable(id).applied()).isFalse();
        assertThat(world.refusals).containsExactly(Curating.STALE);
        assertThat(world.lines()).containsExactly("Mind suspensions. Fix: ask support");
    }

    @Test
    void cutAndRedactedTextIsAnnouncedAndTheWholeTextIsKept() {
        fail(1, "crm", "");
        String content = "Check the order first. ".repeat(16).strip();
        String fix = "Write to ops" + "@" + "example.com\nand wait for an answer";

        Preview preview = add(content, fix);

        assertThat(String.join(" ", preview.warnings()))
                .contains("the lesson cut short", "stored as “Write to <EMAIL>");
        assertThat(editable(preview.id()))
                .extracting(Editable::content, Editable::fix)
                .containsExactly(content, "Write to <EMAIL>\nand wait for an answer");
    }

    @Test
    void aSixthPinSaysWhatItCosts() {
        String busy = fail(9, "crm", "wait");
        for (String day : List.of("Monday", "Tuesday", "Wednesday", "Thursday")) {
            assertThat(add("Never deploy on " + day, "").warnings()).isEmpty();
        }

        assertThat(add("Never deploy on Friday", "").warnings())
                .singleElement()
                .asString()
                .contains("pushes out another line: “crm");
        assertThat(change(busy, Action.PIN, Map.of()).warnings())
                .singleElement()
                .asString()
                .contains("another pinned line", "Monday");
    }

    @Test
    void aLineThatNamesSeveralToolsIsFoundByItsStart() {
        String lead = fail(4, "by_name", "wait");
        fail(3, "by_email", "wait");

        assertThat(world.items().stream().filter(new Search("- by_name, by_email failed in 4").in(world.renderer())))
                .singleElement()
                .extracting(lesson -> lesson.id())
                .isEqualTo(lead);
    }

    @Test
    void whatTheFirstReleaseWouldMisreadHasNoActionThatItKnows() throws IOException {
        String id = fail(1, "crm", "");
        for (String term : List.of("this_tool_only", "remove_fix", "reset", "keep_fix")) {
            Order order = reader(Map.of("content", "x", term, true)).curate(id, Action.EDIT, 0);
            byte[] submitted = JournalCodec.encodeSubmitted(order.change());
            JsonNode change = Json.MAPPER.readTree(submitted).at("/data/change");

            assertThat(change.has("action")).as(term).isEqualTo(term.equals("keep_fix"));
            assertThat(JournalCodec.decode(submitted).change()).isEqualTo(order.change());
        }
    }
}
