package dev.halom.memory.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.Terms;
import dev.halom.formats.item.Timeline;
import dev.halom.formats.journal.Curated;
import dev.halom.memory.alert.Alert;
import dev.halom.memory.lesson.Debt;
import dev.halom.memory.lesson.Read;
import dev.halom.memory.lesson.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Alerts, from events to the line that an agent gets. */
class AlertsTest {
    private static final String EXPIRED = "x509: certificate has expired or is not yet valid";
    private static final List<String> USUAL = List.of(
            "disk is full",
            "quota used up",
            "database is locked",
            "permission denied for schema sales",
            "queue is paused");
    private static final long MINUTE = 60_000;

    private final World world = new World();
    private int runs;

    /** Runs a minute apart, up to a time. Every so many of them has the error. */
    private void traffic(int count, long until, int every, String error) {
        for (int i = 1; i <= count; i++) {
            world.send(
                    "run",
                    "r" + runs++,
                    "occurred_at",
                    until - (count - i) * MINUTE,
                    "failures",
                    i % every == 0 ? List.of(error) : List.of());
        }
    }

    private void fail(int count, long until, String error) {
        traffic(count, until, 1, error);
    }

    private List<Alert> alerts() {
        return world.source().alerts(world.now);
    }

    private void outageBesideFiveOldFailures() {
        USUAL.forEach(error -> fail(60, World.daysAgo(2), error));
        fail(30, world.now, EXPIRED);
    }

    private void mute(String id, long millis) {
        world.submit(new Curated("default", id, Curation.Action.MUTE, "", "", "ops", "known", 0)
                .withTerms(new Terms(0, false, false, false, false, 0, millis)));
    }

    @Test
    void anOutageThatRanksSixthIsAnAlertAndGetsTheLastLine() {
        outageBesideFiveOldFailures();

        assertThat(alerts())
                .extracting(Alert::summary)
                .containsExactly("New: 30 of 30 runs (100%) since 2026-05-31T23:31:00Z.");
        assertThat(world.lines()).hasSize(5).last().asString().contains("certificate has expired");
        assertThat(Debt.of(world.renderer(), alerts()).report().toString())
                .contains("\"verdict\":\"watch\"", "\"alerts\":1");

        world.waitDays(1);
        assertThat(alerts()).isEmpty();
        assertThat(world.lines()).noneMatch(line -> line.contains("certificate"));
        assertThat(Debt.of(world.renderer(), alerts()).report().get("verdict").asText())
                .isEqualTo("healthy");
    }

    @Test
    void itPushesOutNoPinAndIsNotServedToAnotherRepository() {
        USUAL.forEach(error -> world.repeat(
                9, "failure", "error", error, "occurred_at", World.daysAgo(2), "labels", Map.of("repo", "a")));
        world.repeat(3, "failure", "error", EXPIRED, "labels", Map.of("repo", "b"));

        assertThat(Selection.of(Read.DEFAULT, world.renderer().under(List.of("repo:a")))
                        .lessons())
                .noneMatch(lesson -> lesson.content().contains("certificate"));
        assertThat(world.lines()).anyMatch(line -> line.contains("certificate"));

        USUAL.forEach(error -> world.curate(world.item(error).id(), Curation.Action.PIN));
        assertThat(world.lines()).hasSize(5).noneMatch(line -> line.contains("certificate"));
    }

    @Test
    void aMuteTakesAwayTheLineAndTheVerdictUntilItRunsOut() {
        outageBesideFiveOldFailures();
        String id = world.item("certificate").id();

        mute(id, 60 * MINUTE);
        assertThat(alerts()).extracting(Alert::muted).containsExactly(true);
        assertThat(world.lines()).noneMatch(line -> line.contains("certificate"));
        assertThat(Debt.of(world.renderer(), alerts()).alerts()).isZero();
        assertThat(world.item("certificate").curation()).isNull();

        world.now += 61 * MINUTE;
        assertThat(alerts()).extracting(Alert::muted).containsExactly(false);
        mute(id, 60 * MINUTE);
        mute(id, 0);
        assertThat(alerts()).extracting(Alert::muted).containsExactly(false);
    }

    @Test
    void aFailureIsNewFromItsThirdRunUnlessAnOlderOneTurnsUp() {
        fail(2, world.now, EXPIRED);
        world.send("failure", "r0", "error", EXPIRED);
        assertThat(alerts()).isEmpty();

        fail(1, world.now, EXPIRED);
        assertThat(alerts()).extracting(Alert::type, Alert::isChange).containsExactly(tuple(Alert.Type.NEW, false));

        fail(1, World.daysAgo(3), EXPIRED);
        assertThat(alerts()).isEmpty();
    }

    @Test
    void importedHistoryAlertsNobody() {
        traffic(300, World.daysAgo(40), 50, EXPIRED);
        fail(30, World.daysAgo(20), EXPIRED);
        traffic(300, World.daysAgo(3), 100, EXPIRED);
        fail(30, World.daysAgo(1.5), EXPIRED);
        fail(30, World.daysAgo(1.5), "disk is full");

        assertThat(alerts()).isEmpty();
    }

    @Test
    void aFailureThatHadStoppedReturnsWithOneRunAndARareOneWithThree() {
        fail(5, World.daysAgo(15), "disk is full");
        fail(5, World.daysAgo(13), "queue is paused");
        List.of(80, 50, 20).forEach(days -> fail(1, World.daysAgo(days), EXPIRED));
        List.of("disk is full", "queue is paused", EXPIRED).forEach(error -> fail(1, world.now, error));
        assertThat(alerts())
                .extracting(Alert::type, Alert::itemId)
                .containsExactly(tuple(Alert.Type.RETURNED, world.item("disk").id()));

        fail(2, world.now, EXPIRED);
        assertThat(alerts()).extracting(alert -> alert.share().runs()).containsExactly(3L, 1L);
        world.now += Rules.DAY_MILLIS + 60 * MINUTE;
        assertThat(alerts()).isEmpty();
    }

    @Test
    void aSpikeEndsWhenRunsAreWellAgainAndDoesNotHideTheNext() {
        traffic(2_000, world.now - 50 * MINUTE, 100, EXPIRED);
        assertThat(alerts()).isEmpty();

        traffic(50, world.now, 5, EXPIRED);
        assertThat(alerts()).extracting(Alert::type).containsExactly(Alert.Type.SPIKING);
        assertThat(alerts().get(0).usualShare()).isBetween(0.009, 0.011);

        world.now += 200 * MINUTE;
        fail(200, world.now, EXPIRED);
        world.now += 10 * MINUTE;
        traffic(10, world.now, 100, EXPIRED);
        assertThat(alerts()).as("ten good runs end no outage").hasSize(1);

        world.now += 300 * MINUTE;
        traffic(300, world.now, 100, EXPIRED);
        assertThat(alerts()).isEmpty();

        world.now += 50 * MINUTE;
        traffic(50, world.now, 5, EXPIRED);
        assertThat(alerts())
                .singleElement()
                .extracting(Alert::since)
                .matches(since -> since >= world.now - 60 * MINUTE);
    }

    @Test
    void moreTrafficIsNoSpikeAndALastingShareBecomesTheUsualOne() {
        IntStream.range(0, 10).forEach(day -> traffic(50, World.daysAgo(10 - day), 10, EXPIRED));
        traffic(500, world.now, 10, EXPIRED);
        assertThat(alerts()).isEmpty();

        for (int day = 1; day <= 6; day++) {
            world.waitDays(1);
            traffic(60, world.now, 2, EXPIRED);
            if (day <= 2 || day >= 5) {
                assertThat(alerts()).as("day %d", day).hasSize(day <= 2 ? 1 : 0);
            }
        }
    }

    @Property(seed = "3", tries = 40)
    void bucketsAreTheSameInAnyOrderPiecesAndRepeats(@ForAll long seed) {
        Random random = new Random(seed);
        List<ObjectNode> events = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            // From a second to half a year ago, so that every width is used.
            long at = World.START - Math.round(Math.exp(7 + 17 * random.nextDouble()));
            String run = "r" + random.nextInt(30);
            events.add(
                    random.nextBoolean()
                            ? World.event("run", run, "occurred_at", at)
                            : World.event("failure", run, "occurred_at", at, "error", EXPIRED));
        }
        List<ObjectNode> noisy = new ArrayList<>(events);
        events.stream().filter(event -> random.nextBoolean()).forEach(noisy::add);
        Collections.shuffle(noisy, random);

        assertThat(buckets(noisy, random)).isEqualTo(buckets(events, random));
    }

    /** The events arrive over a few hours, so buckets merge between them. */
    private static List<List<Timeline.Bucket>> buckets(List<ObjectNode> events, Random random) {
        World world = new World();
        for (ObjectNode event : events) {
            world.now += random.nextInt(300_000);
            world.send(event);
        }
        long later = World.START + Rules.DAY_MILLIS / 2;
        return List.of(
                world.source().totals().timeline().buckets(later),
                world.source().all().get(0).findings().timeline().buckets(later));
    }
}
