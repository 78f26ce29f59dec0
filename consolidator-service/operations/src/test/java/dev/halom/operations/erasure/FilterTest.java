package dev.halom.operations.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.EventKind;
import dev.halom.formats.event.Run;
import dev.halom.formats.generation.Generation;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.learn.ByteStore;
import dev.halom.memory.learn.Folding;
import dev.halom.memory.learn.HeapMemory;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest implements History {
    private static final Scope SCOPE = new Scope("default", "t");

    private final Admission admission = new Admission(Redactor.standard(), 1);
    private final List<JournalRecord> journal = new ArrayList<>();
    private final List<Digest> digests = new ArrayList<>();

    private int readings;

    @Override
    public Set<String> namespaces() {
        return journal.stream().map(record -> record.change().namespace()).collect(Collectors.toSet());
    }

    @Override
    public void journal(Consumer<JournalRecord> visitor) {
        readings++;
        journal.forEach(visitor);
    }

    @Override
    public void digests(Consumer<Digest> visitor) {
        digests.forEach(visitor);
    }

    private void admit(String topic, byte[] value) {
        Admission.Admitted admitted =
                (Admission.Admitted) admission.admit(new Source(topic, 0, 0), 1_000 + journal.size(), value);
        journal.addAll(admitted.records());
        digests.addAll(admitted.digests());
    }

    private void run(String id, String fields) {
        admit(
                EventKind.RUN.topic(),
                ("{'task_type':'t','run_id':'" + id + "'," + fields + "}")
                        .replace('\'', '"')
                        .getBytes(UTF_8));
    }

    private String fail(String runId, String tool, String error) {
        run(runId, "'failures':[{'tool':'" + tool + "','error':'" + error + "'}]");
        return ((Observed) journal.get(journal.size() - 1).change())
                .failures()
                .get(0)
                .id();
    }

    private void submit(Change change) {
        admit(Topic.CURATION, JournalCodec.encodeSubmitted(change));
    }

    private void curate(String id, Curation.Action action, String content, String reason) {
        submit(new Curated("default", id, action, content, "", "ops", reason, 0));
    }

    private static DreamOperation add(String text, List<String> items, List<String> runs) {
        return new DreamOperation(DreamOperation.Type.ADD, "", List.of(), text, "", items, runs);
    }

    /** Replaces the history, and checks that a second look finds nothing more. */
    private Removed erase(Target target) {
        readings = 0;
        ErasureIndex index = new ErasureIndex(target, this, Rules.DEFAULT);
        Removed removed = Filter.dryRun(index, this).removed();
        assertThat(readings).isEqualTo(2);
        Filter filter = new Filter(index);
        List<JournalRecord> kept = journal.stream()
                .flatMap(record -> filter.apply(record).stream())
                .toList();
        journal.clear();
        journal.addAll(kept);
        digests.removeIf(digest -> !filter.keeps(digest.key(), digest));
        assertThat(Filter.dryRun(new ErasureIndex(target, this, Rules.DEFAULT), this)
                        .removed()
                        .isEmpty())
                .isTrue();
        return removed;
    }

    private String stored() {
        return Json.text(List.of(journal, digests));
    }

    private List<Item> items() {
        HeapMemory memory = new HeapMemory(Rules.DEFAULT);
        journal.forEach(record -> assertThat(memory.learn(record)).isEmpty());
        return memory.taskTypes().stream()
                .flatMap(items -> items.all().stream())
                .toList();
    }

    @Test
    void aSubjectTakesEveryEventOfItsRunsAndNoOtherRun() {
        fail("run-1", "crm", "no contact Zebulon");
        run("run-1", "'subject_id':'c-9','digest':'asked about Zebulon'");
        fail("run-1", "crm", "HTTP 403");
        fail("run-2", "crm", "HTTP 403");
        run("child", "'root_run_id':'run-1'");

        Removed removed = erase(Target.subject("c-9", ""));

        assertThat(stored())
                .doesNotContainIgnoringCase("Zebulon")
                .doesNotContain("run-1")
                .contains("child");
        assertThat(items())
                .singleElement()
                .satisfies(item -> assertThat(item.counts().runs()).isEqualTo(1));
        assertThat(removed).isEqualTo(new Removed(2, 4, 1, 1, 1, 0, 0, List.of("default"), List.of(), List.of(), 0));
    }

    @Test
    void curationOutlivesTheOccurrenceThatItWasMadeOn() {
        curate(fail("run-1", "crm", "HTTP 403"), Curation.Action.DEPRECATE, "", "noise");
        fail("run-2", "mail", "HTTP 403");

        erase(Target.run("run-1", ""));

        assertThat(items())
                .singleElement()
                .satisfies(item -> assertThat(item.curation().deprecated()).isTrue());
    }

    @Test
    void curationGoesWithItsItemAndLosesWhatItQuotes() {
        curate(fail("run-1", "crm", "no contact Zebulon"), Curation.Action.EDIT, "that customer left", "");
        String shared = fail("run-1", "crm", "HTTP 403");
        fail("run-2", "crm", "HTTP 403");
        curate(shared, Curation.Action.PIN, "", "seen with Zebulon");
        curate(shared, Curation.Action.EDIT, "Sign in before you look up a contact", "see run-1");

        erase(Target.run("run-1", ""));

        assertThat(stored()).doesNotContain("Zebulon", "customer left", "run-1");
        assertThat(items().get(0).curation().pinned()).isTrue();
        assertThat(items().get(0).curation().content()).isEqualTo("Sign in before you look up a contact");
    }

    @Test
    void aDreamLosesWhatCitesOrQuotesTheRunAndKeepsTheRest() {
        String own = fail("run-1", "crm", "disk is full");
        run("run-1", "'digest':'the patient has gout'");
        String shared = fail("run-2", "crm", "the HTTP 403");
        submit(new Dreamed(
                SCOPE,
                "d1",
                DreamOutput.Step.APPLY,
                List.of(
                        add("cites a run", List.of(), List.of("run-1")),
                        add("cites an item", List.of(own), List.of()),
                        add("ask about gout", List.of(shared), List.of()),
                        add("sign the request", List.of(shared), List.of("run-2"))),
                0.5,
                0));
        curate(ItemIds.pattern(SCOPE.key(), "cites a run"), Curation.Action.PIN, "", "");

        assertThat(erase(Target.run("run-1", "")).dreamOperations()).isEqualTo(3);

        assertThat(stored()).doesNotContain("cites", "gout").contains("sign the request", "0.5");
        assertThat(items()).hasSize(2);
    }

    @Test
    void aTextTakesTheSmallestPartThatHoldsIt() {
        run(
                "run-1",
                "'outcome':'success','decisions':['call Project  BLUEBIRD first','draft last'],'digest':'on project-bluebird',"
                        + "'failures':[{'error':'HTTP 403','fix':'ask project_bluebird'},{'error':'project bluebird is down'}]");
        submit(new Authored(SCOPE, "", List.of(), "Project Bluebird ships in May", "", "", "ops", ""));
        submit(new Imported(SCOPE, "", List.of(), Kind.PATTERN, "about project bluebird", Cause.NONE, List.of(), 5, 1));
        fail("project-bluebird-7", "crm", "HTTP 500");

        erase(Target.text("project bluebird\n", ""));

        assertThat(stored()).doesNotContainIgnoringCase("bluebird");
        assertThat(items())
                .hasSize(2)
                .allSatisfy(
                        item -> assertThat(item.counts().outcomes().successes()).isEqualTo(1));
    }

    @Test
    void aTextLeavesLongerWordsAloneAndSaysSo() {
        fail("run-1", "crm", "the analysis is at fault");
        run("run-2", "'decisions':['start with ana-review']");

        Removed removed = erase(Target.text("Ana", ""));

        assertThat(removed.records()).isEqualTo(1);
        assertThat(removed.keptInsideWords()).isEqualTo(1);
        assertThat(erase(Target.textInsideWords("Ana", "")).records()).isEqualTo(1);
        assertThat(stored()).doesNotContainIgnoringCase("ana");
    }

    @Test
    void namesEveryTaskTypeAndNamespaceOfWhichNothingIsLeft() {
        for (String scope : List.of("default/data_analysis", "default/mail_to_ana", "ana-corp/sales", "solo/ana")) {
            String[] parts = scope.split("/", -1);
            admit(
                    EventKind.RUN.topic(),
                    Json.bytes(Map.of("namespace", parts[0], "task_type", parts[1], "run_id", "r1")));
        }

        assertThat(erase(Target.text("fault", "")).isEmpty()).isTrue();
        Removed removed = erase(Target.text("Ana", ""));

        assertThat(removed.wholeNamespaces()).containsExactly("ana-corp", "solo");
        assertThat(removed.wholeTaskTypes())
                .containsExactly(
                        new Scope("ana-corp", "sales"), new Scope("default", "mail_to_ana"), new Scope("solo", "ana"));
        assertThat(stored()).contains("data_analysis");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "acme", "globex"})
    void aSubjectTakesAnEntryThatHasOnlyTheHashOfItsRunsNamespace(String within) {
        String hashes = "'subject_hashes':['" + Run.subjectHash("acme", "c-9") + "']";
        run("run-1", "'namespace':'acme'," + hashes);
        run("run-1", "'namespace':'globex','decisions':['try zebulon']," + hashes);
        run("run-2", "'namespace':'globex','decisions':['call back']");

        assertThat(stored()).contains("zebulon");
        erase(Target.subject("c-9", within));

        assertThat(stored()).doesNotContain("zebulon").contains("call back");
    }

    @Test
    void aTextIsFoundInsideEscapedJson() {
        fail("run-1", "crm", "HTTP 403\\n{\\'note\\': \\'caf\\\\u00e9 noir\\'}");

        assertThat(erase(Target.text("café noir", "")).items()).isEqualTo(1);
    }

    @Test
    void aNamespaceGoesWholeAndARunStaysWithinOne() {
        run("run-1", "'namespace':'acme','decisions':['a']");
        run("run-1", "'namespace':'globex','decisions':['b']");
        run("run-1", "'decisions':['c']");
        submit(new Curated(
                "globex",
                ItemIds.decision(new Scope("globex", "t").key(), "b"),
                Curation.Action.PIN,
                "",
                "",
                "ops",
                "",
                0));
        submit(new Dreamed(new Scope("globex", "t"), "d1", DreamOutput.Step.RECORD, List.of(), 1, 0));

        erase(Target.run("run-1", "acme"));
        erase(Target.namespace("globex"));

        assertThat(journal).extracting(record -> record.change().namespace()).containsExactly("default");
    }

    @Test
    void admitDropsTheOutputOfADreamThatSawAGenerationFromBeforeAnErasure() {
        Admission after = new Admission(
                Redactor.standard(), new Generation(4, Rules.DEFAULT, 1, Generation.State.FOLLOWING, 0, 3, 3));
        Function<Integer, Dreamed> admitted = saw -> {
            Dreamed dreamed =
                    new Dreamed(SCOPE, "d1", DreamOutput.Step.APPLY, List.of(add("x", List.of(), List.of())), 2, saw);
            Admission.Result result =
                    after.admit(new Source(Topic.CURATION, 0, 0), 9, JournalCodec.encodeSubmitted(dreamed));
            return (Dreamed) ((Admission.Admitted) result).records().get(0).change();
        };

        assertThat(admitted.apply(2).operations()).isEmpty();
        assertThat(admitted.apply(2).costUsd()).isEqualTo(2);
        assertThat(admitted.apply(3).operations()).hasSize(1);
    }

    @Test
    void oneErasureTakesManyRunsAndSubjects() {
        for (int i = 0; i < 6; i++) {
            fail("run-" + i, "crm", "HTTP 403");
            run("run-" + i, "'subject_id':'c-" + i + "'");
        }
        Target target = Target.runs(List.of("run-0", "run-1", "run-9"), List.of("c-1", "c-2", "c-3"), "");

        assertThat(erase(target).runs()).isEqualTo(4);

        assertThat(items().get(0).counts().runIds()).containsExactly("run-4", "run-5");
        assertThat(target.namespacesById()).containsOnlyKeys("run-0", "run-1", "c-1", "c-2", "c-3");
    }

    @Test
    void aSubjectsRunThatArrivesAfterTheSearchIsNoticed() {
        run("run-1", "'subject_id':'c-9'");
        Filter filter = new Filter(new ErasureIndex(Target.subject("c-9", ""), this, Rules.DEFAULT));
        run("run-2", "'subject_id':'c-8'");
        journal.forEach(filter::apply);
        assertThat(filter.missedSome()).isFalse();

        run("run-3", "'subject_id':'c-9'");
        filter.apply(journal.get(2));

        assertThat(filter.missedSome()).isTrue();
    }

    @Test
    void pastItsLimitAnErasureStillCountsItemsAndHidesTheirTaskType() {
        Removals removals = new Removals(Target.namespace("default"));
        int items = Removals.MAX_ITEMS + 500;
        for (int i = 0; i < 2 * items; i++) {
            removals.item(ItemIds.failure(SCOPE.key(), "", "cause " + i % items));
        }

        assertThat(removals.prefixes()).hasSize(Removals.MAX_ITEMS + 1).contains(SCOPE.key());
        assertThat(removals.total(id -> true, List.of(SCOPE)).items()).isEqualTo(items);
    }

    /** Replaces the first records with their summary. */
    private void foldBefore(int records) {
        NavigableMap<String, byte[]> values = new ConcurrentSkipListMap<>();
        ByteStore store = new ByteStore() {
            @Override
            public byte[] get(String key) {
                return values.get(key);
            }

            @Override
            public void put(String key, byte[] value) {
                values.compute(key, (same, old) -> value);
            }

            @Override
            public void scan(String prefix, String from, BiPredicate<String, byte[]> visitor) {
                var unused = values.tailMap(from).entrySet().stream()
                        .allMatch(entry ->
                                entry.getKey().startsWith(prefix) && visitor.test(entry.getKey(), entry.getValue()));
            }
        };
        Folding folding = new Folding(Rules.DEFAULT, 1_000 + records, store, 1 << 20);
        journal.forEach(folding::add);
        journal.subList(0, records).clear();
        List<JournalRecord> summary = new ArrayList<>();
        folding.summarise(summary::add);
        journal.addAll(0, summary);
    }

    @Test
    void aTextIsErasedFromEveryPartOfASummary() {
        String own = "";
        String shared = "";
        for (int i = 0; i < 3; i++) {
            own = fail("run-" + i, "crm", "zebulon: command not found");
            run(
                    "run-" + i,
                    "'goal':'greet Zebulon','failures':[{'tool':'crm','error':'HTTP 403','fix':'ask Zebulon'}]");
            shared = fail("run-" + i, "crm", "HTTP 403");
        }
        curate(own, Curation.Action.EDIT, "that customer left", "");
        curate(shared, Curation.Action.PIN, "", "seen with Zebulon");
        List<DreamOperation> operations = List.of(
                add("cites an item", List.of(own), List.of()),
                new DreamOperation(DreamOperation.Type.ADD, "", List.of(), "sign in", "", List.of(shared), List.of()));
        submit(new Dreamed(SCOPE, "d1", DreamOutput.Step.APPLY, operations, 0.5, 0));
        foldBefore(journal.size());

        Removed removed = erase(Target.text("Zebulon", ""));

        assertThat(stored()).doesNotContainIgnoringCase("Zebulon").doesNotContain("customer left", "cites an item");
        assertThat(items())
                .extracting(
                        item -> item.statement().text(),
                        item -> item.counts().runs(),
                        item -> item.curation().isCurated())
                .containsExactlyInAnyOrder(tuple("HTTP 403 Forbidden", 3L, true), tuple("sign in", 0L, false));
        assertThat(List.of(removed.items(), removed.itemsChanged(), removed.dreamOperations()))
                .containsExactly(2L, 1L, 1L);

        assertThat(erase(Target.namespace("default")).wholeNamespaces()).containsExactly("default");
        assertThat(journal).isEmpty();
    }

    @Test
    void afterAFoldARunStillTakesWhatWasDreamedFromItAndASubjectItsOpenRun() {
        for (int i = 0; i < 3; i++) {
            fail("run-" + i, "crm", "HTTP 403");
        }
        run("run-2", "'subject_id':'c-9'");
        submit(new Dreamed(
                SCOPE, "d1", DreamOutput.Step.APPLY, List.of(add("cites a run", List.of(), List.of("run-1"))), 0, 0));
        fail("run-2", "crm", "disk is full");
        foldBefore(journal.size() - 1);

        erase(Target.runs(List.of("run-1"), List.of("c-9"), ""));

        assertThat(stored()).doesNotContain("run-1", "run-2", "cites a run", "disk");
        assertThat(items())
                .singleElement()
                .satisfies(item -> assertThat(item.counts().runs()).isEqualTo(3));
    }
}
