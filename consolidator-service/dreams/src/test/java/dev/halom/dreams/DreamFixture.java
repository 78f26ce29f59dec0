package dev.halom.dreams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.dreams.engine.DreamBudget;
import dev.halom.dreams.engine.DreamEndedException;
import dev.halom.dreams.engine.DreamInput;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.PastRun;
import dev.halom.dreams.engine.RunChoice;
import dev.halom.dreams.ledger.Allowance;
import dev.halom.dreams.ledger.Entry;
import dev.halom.dreams.ledger.Limits;
import dev.halom.dreams.ledger.Spend;
import dev.halom.formats.config.Settings;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.formats.util.Lists;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.learn.HeapMemory;
import dev.halom.memory.lesson.ItemSet;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Rank;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A task type's memory and digests as an engine gets them, with a budget that keeps its books in memory. */
final class DreamFixture implements DreamBudget {
    static final Scope SCOPE = new Scope("default", "t");
    private static final long NOW = 1_800_000_000_000L;

    final List<Spend> reservations = new ArrayList<>();
    final Map<String, Set<String>> elsewhere = new HashMap<>();
    final Map<String, Entry.Leftover> leftovers = new HashMap<>();
    long budget = 2_000_000;
    Limits limits = Limits.from(new Settings(Map.of()));
    volatile boolean canceled;

    private final HeapMemory memory = new HeapMemory(Rules.DEFAULT);
    private final Map<String, PastRun> runs = new LinkedHashMap<>();
    private final List<Spend> charges = new ArrayList<>();
    private int events;

    /** A new run with these fields, as names and values in turn. */
    void run(Object... fields) {
        ObjectNode run = Json.object().put("task_type", "t").put("run_id", "run-" + events);
        for (int i = 0; i < fields.length; i += 2) {
            run.set((String) fields[i], Json.MAPPER.valueToTree(fields[i + 1]));
        }
        admit(EventKind.RUN.topic(), Json.bytes(run));
    }

    void fail(String tool, String error, String fix) {
        run("failures", List.of(Map.of("tool", tool, "error", error, "fix", fix)));
    }

    void decide(String... contents) {
        run("decisions", List.of(contents));
    }

    void submit(Change change) {
        admit(Topic.CURATION, JournalCodec.encodeSubmitted(change));
    }

    void apply(Engine.Proposal proposal) {
        submit(new Dreamed(SCOPE, "d" + events, DreamOutput.Step.APPLY, proposal.operations(), 0, 1));
    }

    void curate(String words, Curation.Action action) {
        submit(new Curated("default", id(words), action, "", "", "ops", "", 0));
    }

    private void admit(String topic, byte[] value) {
        var admitted = (Admission.Admitted)
                new Admission(Redactor.standard(), 1).admit(new Source(topic, 0, 0), NOW + events++, value);
        admitted.records().forEach(memory::learn);
        admitted.digests().forEach(digest -> runs.put(digest.run().id(), PastRun.of(digest)));
        for (JournalRecord record : admitted.records()) {
            if (record.change() instanceof Observed observed) {
                runs.computeIfPresent(observed.run().id(), (id, run) -> run.plus(observed));
            }
        }
    }

    DreamInput input() {
        ItemSet set = memory.taskTypes().get(0);
        LessonRenderer renderer = new LessonRenderer(set, Rules.DEFAULT, Redactor.standard(), NOW + events);
        List<Item> items =
                set.all().stream().sorted(renderer.order(Rank.Order.SCORE)).toList();
        return new DreamInput(
                renderer, items, 30, RunChoice.of(List.copyOf(runs.values()), List.of(), 30), 0, true, () -> elsewhere);
    }

    /** The item whose own text ends in these words. */
    String id(String words) {
        List<Item> found =
                Lists.without(input().items(), item -> !item.statement().text().endsWith(words));
        assertThat(found).as(words).hasSize(1);
        return found.get(0).id();
    }

    Spend spent() {
        return charges.stream().reduce(Spend.NONE, Spend::plus);
    }

    @Override
    public String dreamId() {
        return "d1";
    }

    @Override
    public Allowance allowance() {
        return limits.allowance(budget - spent().tokens(), spent());
    }

    @Override
    public boolean reserve(Spend worstCase) {
        assertThat(allowance().covers(worstCase))
                .as("%s within %s", worstCase, allowance())
                .isTrue();
        reservations.add(worstCase);
        return charges.add(worstCase);
    }

    @Override
    public void settle(Spend actual) {
        charges.set(charges.size() - 1, actual);
    }

    @Override
    public void checkpoint() {
        if (canceled) {
            throw DreamEndedException.canceled("by the test");
        }
    }

    @Override
    public void remember(Entry.Leftover leftover) {
        leftovers.put(leftover.key(), leftover);
    }

    @Override
    public void forget(Entry.Leftover leftover) {
        leftovers.remove(leftover.key());
    }
}
