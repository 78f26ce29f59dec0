package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Disputes;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.item.Findings;
import dev.halom.formats.item.Fix;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.KnownLookUp;
import dev.halom.formats.item.Published;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Statement;
import dev.halom.formats.item.Timeline;
import dev.halom.formats.item.Totals;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.Source;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.formats.util.Lists;
import dev.halom.memory.intake.Admission;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldingTest {
    private static final long DAY = Rules.DAY_MILLIS;

    private static List<JournalRecord> fold(List<JournalRecord> journal, long before) {
        Folding folding = new Folding(Rules.DEFAULT, before, new HeapStore(), 8 << 20);
        journal.forEach(folding::add);
        List<JournalRecord> folded = new ArrayList<>();
        long records = folding.summarise(record -> folded.add(JournalCodec.decode(JournalCodec.encode(record))))
                .records();
        assertThat(records).isEqualTo(folding.foldedRecords(Years.SCOPE.key()));
        folded.addAll(journal.subList((int) records, journal.size()));
        return folded;
    }

    private static HeapMemory learn(List<JournalRecord> journal) {
        HeapMemory memory = new HeapMemory(Rules.DEFAULT);
        journal.forEach(memory::learn);
        return memory;
    }

    private static List<JournalRecord> resigned(List<JournalRecord> journal, Redactor redactor) {
        Signer signer = new Signer(redactor);
        return journal.stream()
                .map(old -> new JournalRecord(old.source(), old.receivedAt(), signer.resign(old.change(), 1)))
                .toList();
    }

    /** Leaves out what a fold is meant to change: runs' ids and notes, and the items that go. */
    private static Object comparable(Published record, Map<String, Published> staying) {
        if (record instanceof Item item) {
            return item.withCounts(item.counts().withoutRunIds())
                    .withRivals(Lists.without(item.rivals(), id -> !staying.containsKey(id)))
                    .withFindings(item.findings()
                            .withDisputes(item.findings().disputes().withoutNotes()));
        }
        if (record instanceof Totals totals) {
            return List.of(
                    totals.firstReceived(),
                    totals.runs(),
                    totals.itemsBorn(),
                    totals.dreamCostUsd(),
                    totals.timeline());
        }
        return record;
    }

    private static void assertSameButForOneOffs(HeapMemory whole, HeapMemory folded, long before, long now) {
        Map<String, Published> staying = folded.published();
        assertThat(whole.published().keySet()).containsAll(staying.keySet());
        whole.published().forEach((key, record) -> {
            if (staying.containsKey(key)) {
                assertThat(comparable(staying.get(key), staying)).isEqualTo(comparable(record, staying));
            } else {
                Item gone = (Item) record;
                assertThat(gone.counts().allRuns()).isLessThan(StayingItems.MIN_RUNS);
                assertThat(gone.counts().lastUsed()).isLessThan(before);
                assertThat(gone.curation()).isEqualTo(Curation.NONE);
                assertThat(gone.overlays()).isEmpty();
            }
        });
        assertThat(lines(folded, now)).isNotEmpty().isEqualTo(lines(whole, now));
    }

    private static List<String> lines(HeapMemory memory, long now) {
        LessonRenderer renderer =
                new LessonRenderer(memory.taskType(Years.SCOPE), Rules.DEFAULT, Redactor.standard(), now);
        return Selection.of(Read.DEFAULT, renderer).lessons().stream()
                .map(Lesson::content)
                .toList();
    }

    private static long bytes(List<JournalRecord> journal) {
        return journal.stream()
                .mapToLong(record -> JournalCodec.encode(record).length)
                .sum();
    }

    @Test
    void whatStaysIsTheSameWhereverTheFoldFalls() {
        for (int seed = 1; seed <= 2; seed++) {
            Years years = new Years(seed);
            List<JournalRecord> journal = years.days(300, 3);
            HeapMemory whole = learn(journal);
            for (int day : List.of(0, 1, 45, 200, 400)) {
                long before = Years.START + day * DAY;
                assertSameButForOneOffs(whole, learn(fold(journal, before)), before, years.now());
            }
        }
    }

    @Test
    void foldedEachYearTheJournalLevelsOff() {
        Years years = new Years(3);
        HeapMemory whole = new HeapMemory(Rules.DEFAULT);
        List<JournalRecord> journal = new ArrayList<>();
        List<Long> folded = new ArrayList<>();
        long unfolded = 0;
        for (int year = 1; year <= 5; year++) {
            List<JournalRecord> more = years.days(365, Integer.getInteger("halom.fold.runs", 6));
            more.forEach(whole::learn);
            journal.addAll(more);
            journal = fold(journal, years.now() - 400 * DAY);
            folded.add(bytes(journal));
            unfolded += bytes(more);
            System.out.printf("Year %d: %,d bytes folded, %,d unfolded%n", year, bytes(journal), unfolded);
        }

        // Dreams, and the items that they cite, still add a little until their own limits are reached.
        assertThat(folded.get(4) - folded.get(3)).isLessThan(unfolded / 5 / 20);
        assertThat(folded.get(4)).isLessThan(unfolded / 3);
        // A one-off that a fold has dropped starts from zero if it comes back, so only the steady items are compared.
        HeapMemory memory = learn(journal);
        assertThat(whole.taskType(Years.SCOPE).all())
                .filteredOn(
                        item -> item.origin() == Kind.FAILURE && item.counts().runs() > 100)
                .hasSizeGreaterThan(10)
                .allSatisfy(item -> assertThat(comparable(memory.item(item.id()), Map.of()))
                        .usingRecursiveComparison()
                        .ignoringFields("serial")
                        .isEqualTo(comparable(item, Map.of())));
        assertThat(memory.totals(Years.SCOPE).runs().runs())
                .isEqualTo(whole.totals(Years.SCOPE).runs().runs());
    }

    @Test
    void aSummaryNamesNoRunOrSubjectButThoseThatWentOn() {
        Years years = new Years(4);
        List<JournalRecord> folded = fold(years.days(200, 3), Years.START + 100 * DAY);
        Set<String> laterRuns = folded.stream()
                .flatMap(record -> record.change() instanceof Observed observed
                        ? Stream.of(observed.run().id())
                        : Stream.of())
                .collect(Collectors.toSet());
        List<Summary> summaries = folded.stream()
                .flatMap(record -> record.change() instanceof Folded part ? Stream.of(part.summary()) : Stream.of())
                .toList();

        assertThat(Json.text(Lists.without(summaries, Summary.OfOpenRun.class::isInstance)))
                .contains("No module named 'yaml'")
                .doesNotContainPattern("run-\\d|[0-9a-f]{32}");
        assertThat(summaries)
                .filteredOn(summary -> summary instanceof Summary.OfOpenRun open
                        && open.run().id().startsWith("run-"))
                .isNotEmpty()
                .map(summary -> ((Summary.OfOpenRun) summary).run())
                .allMatch(run -> laterRuns.contains(run.id()) && !run.subjects().isEmpty());
    }

    @Test
    void anOldItemWithFewRunsGoesUnlessItIsCuratedCitedOrSeenAgain() {
        World world = new World();
        List<String> errors =
                List.of("disk is full", "mailbox is full", "queue is full", "pool is full", "cache is full");
        errors.forEach(error -> world.fail(2, "api", error));
        world.fail(1, "bash", "cache is full");
        world.curate(world.item("mailbox").id(), Curation.Action.DEPRECATE);
        DreamOperation lesson = new DreamOperation(
                DreamOperation.Type.ADD,
                "",
                List.of(),
                "Drain it",
                "",
                List.of(world.item("queue").id()),
                List.of());
        world.submit(new Dreamed(World.SCOPE, "d", DreamOutput.Step.RECORD, List.of(lesson), 0, 0));
        world.waitDays(500);
        world.fail(1, "api", "pool is full");

        assertThat(learn(fold(world.journal, world.now - 400 * DAY))
                        .taskType(World.SCOPE)
                        .all())
                .extracting(
                        item -> item.statement().text() + " " + item.counts().runs())
                .containsExactlyInAnyOrder(
                        "mailbox is full 2", "queue is full 2", "pool is full 3", "cache is full 2", "cache is full 1");
    }

    @Test
    void aSummaryComesThroughAnExportAndTheSameRulesUnchanged() {
        List<JournalRecord> folded = fold(new Years(5).days(200, 3), Years.START + 150 * DAY);
        Admission admission = new Admission(Redactor.standard(), 1);
        for (JournalRecord record : Lists.without(folded, each -> !(each.change() instanceof Folded))) {
            assertThat(admission.admit(new Source("halom.curation", 0, 0), Long.MAX_VALUE, Stored.encodeAsJson(record)))
                    .isInstanceOfSatisfying(
                            Admission.Admitted.class,
                            admitted -> assertThat(admitted.records().get(0).change())
                                    .isEqualTo(record.change()));
        }
    }

    @Test
    void aSummaryThatWouldStopTheLearnerIsRefused() {
        Item item = Item.born(
                ItemIds.pattern(Years.SCOPE.key(), "x"), Years.SCOPE, Kind.PATTERN, 1, Statement.ofWords("x", ""), 1);
        for (Summary unsound : List.of(
                new Summary.OfItem(item.withId(Totals.key(Years.SCOPE.key())), List.of(), null),
                new Summary.OfItem(
                        item.withFindings(Findings.NONE.withTimeline(new Timeline(1, 1, List.of(1), List.of()))),
                        List.of(),
                        null),
                new Summary.OfTaskType(item),
                new Summary.OfTaskType(new KnownLookUp(Years.SCOPE, item.id(), "", List.of(), Disputes.NONE)),
                new Summary.OfCuration("x", Curation.NONE))) {
            byte[] submitted = JournalCodec.encodeSubmitted(new Folded(Years.SCOPE, unsound));
            assertThat(new Admission(Redactor.standard(), 1).admit(new Source("halom.curation", 0, 0), 1, submitted))
                    .isInstanceOfSatisfying(
                            Admission.Refused.class,
                            refused -> assertThat(refused.rejection().reason()).contains("not as a fold writes it"));
        }
    }

    @Test
    void laterRulesSignTheExampleAgainAndKeepCountsAndCuration() {
        World world = new World();
        world.repeat(3, "failure", "tool", "api", "error", "locked by project falcon", "fix", "ask project falcon");
        world.fail(4, "api", "locked by project osprey");
        String falcon = world.item("falcon").id();
        world.curate(falcon, Curation.Action.DEPRECATE);
        world.waitDays(500);
        world.fail(1, "api", "locked by project osprey");

        List<JournalRecord> journal =
                resigned(fold(world.journal, world.now - 400 * DAY), Redactor.withPatterns(List.of("project \\w+")));

        assertThat(Json.text(journal)).doesNotContain("falcon", "osprey");
        assertThat(learn(journal).taskType(World.SCOPE).all()).singleElement().satisfies(item -> {
            assertThat(item.counts().runs()).isEqualTo(8);
            assertThat(item.curation().deprecated()).isTrue();
            assertThat(item.aliases()).extracting(FormerId::id).contains(falcon);
            assertThat(item.fixes()).extracting(Fix::text).containsExactly("ask <REDACTED>");
        });
    }
}
