package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.config.Settings;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import dev.halom.text.redaction.Redactor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One task type's memory, with a clock that the test moves. Events go through admit, as they would in Kafka. */
final class World {
    static final Scope SCOPE = new Scope("default", "t");
    static final long START = Instant.parse("2026-06-01T00:00:00Z").toEpochMilli();

    final Rules rules;
    final HeapMemory memory;
    final List<String> refusals = new ArrayList<>();
    final List<JournalRecord> journal = new ArrayList<>();
    long now = START;

    private final Admission admission = new Admission(Redactor.standard(), 1);
    private int runs;

    World() {
        this(Map.of());
    }

    World(Map<String, String> settings) {
        rules = Rules.from(new Settings(settings));
        memory = new HeapMemory(rules);
    }

    static long daysAgo(double days) {
        return START - Math.round(days * Rules.DAY_MILLIS);
    }

    void waitDays(int days) {
        now += days * Rules.DAY_MILLIS;
    }

    /** An event of a run, as names and values in turn. */
    static ObjectNode event(String kind, String runId, Object... fields) {
        ObjectNode event = Json.object()
                .put("kind", kind)
                .put("task_type", SCOPE.taskType())
                .put("run_id", runId);
        for (int i = 0; i < fields.length; i += 2) {
            event.set((String) fields[i], Json.MAPPER.valueToTree(fields[i + 1]));
        }
        return event;
    }

    void send(String kind, String runId, Object... fields) {
        send(event(kind, runId, fields));
    }

    void send(JsonNode event) {
        admit(EventKind.RUN.topic(), Json.bytes(event));
    }

    /** The same event from several new runs. */
    void repeat(int times, String kind, Object... fields) {
        IntStream.range(0, times).forEach(i -> send(kind, "auto-" + runs++, fields));
    }

    void fail(int times, String tool, String error) {
        repeat(times, "failure", "tool", tool, "error", error);
    }

    void decide(String content, String topic, int successes, int failures) {
        List<Map<String, String>> decisions = List.of(Map.of("content", content, "topic", topic));
        repeat(successes, "run", "outcome", "success", "decisions", decisions);
        repeat(failures, "run", "outcome", "failure", "decisions", decisions);
    }

    void curate(String id, Curation.Action action) {
        submit(new Curated(SCOPE.namespace(), id, action, "", "", "ops", "because", 0));
    }

    void submit(Change change) {
        admit("halom.curation", JournalCodec.encodeSubmitted(change));
    }

    private void admit(String topic, byte[] value) {
        Admission.Result result = admission.admit(new Source(topic, 0, 0), now, value);
        assertThat(result).isInstanceOf(Admission.Admitted.class);
        journal.addAll(((Admission.Admitted) result).records());
        ((Admission.Admitted) result)
                .records()
                .forEach(record -> refusals.addAll(memory.learn(JournalCodec.decode(JournalCodec.encode(record)))));
    }

    ItemSet source() {
        return memory.taskTypes().get(0);
    }

    LessonRenderer renderer() {
        return new LessonRenderer(source(), rules, Redactor.standard(), now);
    }

    List<Lesson> items() {
        return source().all().stream().map(renderer()::lesson).toList();
    }

    Lesson only() {
        assertThat(items()).hasSize(1);
        return items().get(0);
    }

    Lesson item(String words) {
        List<Lesson> found =
                items().stream().filter(item -> item.content().contains(words)).toList();
        assertThat(found).as("items with '%s' among %s", words, items()).hasSize(1);
        return found.get(0);
    }

    List<Lesson> served(Read read) {
        return Selection.of(read, renderer()).lessons();
    }

    List<String> lines() {
        return served(Read.DEFAULT).stream().map(Lesson::content).toList();
    }

    Lesson match(String tool, String error) {
        Failure failure = new Failure(tool, error, "", List.of(), "", false, 0);
        return renderer().match(SCOPE.key(), failure, Signer.causeOf(failure));
    }
}
