package dev.halom.memory.learn;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Admission;
import dev.halom.text.redaction.Redactor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A seeded history with every kind of record in it: a steady set of causes, one-off errors, curation and dreams. */
final class Years {
    static final Scope SCOPE = new Scope("default", "t");
    static final long START = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();

    private static final List<String> ERRORS = List.of(
            "No module named 'yaml'",
            "No module named 'numpy'",
            "HTTP 429 Too Many Requests",
            "the ledger is locked by project falcon",
            "Refund of $120 exceeds the maximum of $100",
            "disk quota exceeded on volume 7");

    private final Admission admission = new Admission(Redactor.standard(), 1);
    private final Random random;
    private final List<String> ids = new ArrayList<>();
    private final List<JournalRecord> today = new ArrayList<>();
    private int day;
    private int runs;

    Years(long seed) {
        random = new Random(seed);
    }

    long now() {
        return START + day * Rules.DAY_MILLIS;
    }

    List<JournalRecord> days(int days, int runsADay) {
        List<JournalRecord> records = new ArrayList<>();
        for (int end = day + days; day < end; day++) {
            for (int i = 0; i < runsADay; i++) {
                run("run-" + runs++);
            }
            // A late event of an earlier run.
            run("run-" + Math.max(0, runs - 1 - random.nextInt(20 * runsADay)));
            if (day % 7 == 6) {
                dream();
                curate();
            }
            records.addAll(today);
            today.clear();
        }
        return records;
    }

    private void run(String id) {
        ObjectNode run = World.event("run", id, "outcome", pick(List.of("success", "failure")), "cost_usd", 0.1);
        run.put("subject_id", "person-" + random.nextInt(1_000)).put("goal", "Ship the " + word(3));
        run.putObject("labels").put("repo", pick(List.of("shop", "api")));
        ArrayNode failures = run.putArray("failures");
        failures.addObject()
                .put("tool", pick(List.of("bash", "api")))
                .put("error", pick(ERRORS))
                .put("fix", pick(List.of("", "wait", "install it")));
        if (random.nextInt(4) == 0) {
            failures.addObject().put("tool", "api").put("error", "cannot " + word(2) + " the " + word(2));
        }
        run.putArray("decisions")
                .addObject()
                .put(
                        "content",
                        random.nextInt(20) == 0
                                ? "try " + word(3)
                                : pick(List.of("lint before test", "test before lint")))
                .put("topic", pick(List.of("", "", "order")));
        if (!ids.isEmpty() && random.nextInt(10) == 0) {
            run.putArray("lessons_used").add(recentId());
            run.putArray("disputes").addObject().put("lesson", recentId()).put("reason", "stale, says " + id);
        }
        if (random.nextInt(10) == 0) {
            ArrayNode chat = run.putArray("transcript");
            chat.addObject().put("role", "user").put("content", "Cancel it");
            call(chat, "W" + (1_000_000 + runs), "Error: order not found");
            call(chat, "#W" + (1_000_000 + runs), "cancelled");
        }
        admit(EventKind.RUN.topic(), Json.bytes(run));
    }

    private static void call(ArrayNode chat, String order, String result) {
        chat.addObject()
                .put("role", "assistant")
                .putObject("function_call")
                .put("name", "cancel")
                .putObject("arguments")
                .put("order_id", order);
        chat.addObject().put("role", "function").put("name", "cancel").put("content", result);
    }

    private void dream() {
        List<DreamOperation> operations = List.of(
                new DreamOperation(
                        DreamOperation.Type.NOTE, recentId(), List.of(), "seen " + word(2), "", List.of(), List.of()),
                new DreamOperation(
                        DreamOperation.Type.ADD,
                        "",
                        List.of(),
                        "Check the " + word(1),
                        "",
                        List.of(recentId()),
                        List.of()));
        submit(new Dreamed(SCOPE, "d" + day, DreamOutput.Step.APPLY, operations, 0.25, 0));
        if (day > 30 && random.nextInt(4) == 0) {
            submit(new Dreamed(SCOPE, "d" + (day - 28), DreamOutput.Step.REVERT, List.of(), 0, 0));
        }
    }

    private void curate() {
        Curation.Action action = pick(List.of(Curation.Action.values()).subList(1, 7));
        String id = random.nextInt(10) == 0 ? recentId() : ids.get(random.nextInt(Math.min(10, ids.size())));
        submit(new Curated(
                "default",
                id,
                action,
                action == Curation.Action.EDIT ? "Mind " + word(2) : "",
                "",
                "ops",
                "weekly",
                0));
        if (random.nextInt(10) == 0) {
            submit(new Imported(
                    SCOPE, "", List.of(), Kind.FAILURE, "mailbox is full", Cause.NONE, List.of(), START, 1.5));
        }
    }

    private void submit(Change change) {
        admit("halom.curation", JournalCodec.encodeSubmitted(change));
    }

    private void admit(String topic, byte[] value) {
        Admission.Admitted admitted =
                (Admission.Admitted) admission.admit(new Source(topic, 0, 0), now() + today.size(), value);
        for (JournalRecord record : admitted.records()) {
            today.add(record);
            if (record.change() instanceof Observed observed) {
                observed.failures().forEach(failure -> ids.add(failure.id()));
            }
        }
    }

    private String recentId() {
        return ids.get(ids.size() - 1 - random.nextInt(Math.min(200, ids.size())));
    }

    private String word(int syllables) {
        return Stream.generate(() -> pick(List.of("ba", "ko", "mi", "tu", "ren", "sol", "da", "pin")))
                .limit(syllables)
                .collect(Collectors.joining());
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
