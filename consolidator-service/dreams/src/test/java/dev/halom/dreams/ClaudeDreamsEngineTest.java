package dev.halom.dreams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.models.beta.dreams.BetaDream;
import com.anthropic.models.beta.dreams.DreamCreateParams;
import com.anthropic.models.beta.dreams.DreamListPageResponse;
import com.anthropic.models.beta.memorystores.BetaManagedAgentsMemoryStore;
import com.anthropic.models.beta.memorystores.MemoryStoreCreateParams;
import com.anthropic.models.beta.memorystores.memories.MemoryCreateParams;
import com.anthropic.models.beta.memorystores.memories.MemoryListPageResponse;
import dev.halom.dreams.LocalVendor.Answer;
import dev.halom.dreams.engine.DreamEndedException;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.UnavailableException;
import dev.halom.dreams.ledger.Spend;
import dev.halom.dreams.provider.ClaudeDreamsEngine;
import dev.halom.dreams.provider.Endpoint;
import dev.halom.dreams.provider.Transport;
import dev.halom.formats.config.Settings;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.json.Json;
import dev.halom.text.redaction.Redactor;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a local Dreams API, every request and reply of which the official SDK must accept. */
class ClaudeDreamsEngineTest {
    private static final String TIMES =
            "\"created_at\":\"2026-12-01T00:00:00Z\",\"updated_at\":\"2026-12-01T00:00:00Z\"";

    private final DreamFixture bed = new DreamFixture();
    private final LocalVendor vendor = new LocalVendor(this::answer);
    private final Map<String, String> files = new TreeMap<>();
    private final Set<String> stores = new HashSet<>();
    private Consumer<Map<String, String>> dreaming = unchanged -> {};
    private List<String> sessions = List.of();
    private String status = "";
    private String ending = "completed";
    private int startStatus = 200;
    private long tokens;
    private long cacheReads = 1;
    private int failingPolls;
    private String error = "null";

    @BeforeEach
    void remember() {
        bed.run("outcome", "success", "session_id", "sesn_ok");
        bed.run("outcome", "failure", "session_id", "sesn_bad");

        bed.decide("ask first", "greet the customer", "check the stock", "offer a coupon", "sum up at the end");
        bed.curate("ask first", Curation.Action.PIN);
    }

    @AfterEach
    void stop() {
        vendor.close();
    }

    private Engine.Proposal dream() {
        return engine().dream(bed.input(), bed);
    }

    private Engine engine() {
        Settings settings = vendor.settings("anthropic");
        Endpoint endpoint = new Endpoint(settings);
        return new ClaudeDreamsEngine(settings, endpoint, new Transport(endpoint), Redactor.standard());
    }

    private Answer answer(LocalVendor.Call call) {
        String path = call.uri().getPath();
        String beta = path.startsWith("/v1/dreams") ? "dreaming-2026-04-21" : "agent-memory-2026-07-22";
        if (!beta.equals(call.headers().getFirst("anthropic-beta"))) {
            return Answer.of(400, "{}");
        }
        boolean secondPage = String.valueOf(call.uri().getQuery()).endsWith("page=p/2");
        return switch (call.method() + " " + path) {
            case "POST /v1/memory_stores" -> createStore(call);
            case "POST /v1/memory_stores/in/memories" -> {
                var body = LocalVendor.sdk(call.body(), MemoryCreateParams.Body.class)
                        .validate();
                files.put(body.path(), body.content().orElseThrow());
                yield Answer.of(200, memory(body.path()));
            }
            case "POST /v1/dreams" -> start(call);
            case "GET /v1/dreams" -> {
                String page = secondPage ? "{\"data\":[" + state() + "]}" : "{\"data\":[],\"next_page\":\"p/2\"}";
                LocalVendor.sdk(page, DreamListPageResponse.class).validate();
                yield Answer.of(200, page);
            }
            case "GET /v1/dreams/drm" -> {
                if (failingPolls-- > 0) {
                    yield Answer.of(503, "{}");
                }
                if (status.equals("running")) {
                    tokens += 30_000;
                    status = tokens > 30_000 ? ending : status;
                }
                yield Answer.of(200, state());
            }
            case "POST /v1/dreams/drm/cancel" -> {
                status = "canceled";
                String before = state();
                tokens += 500;
                yield Answer.of(200, before);
            }
            case "GET /v1/memory_stores/out/memories" -> memories(secondPage);
            default ->
                Answer.of(
                        call.method().equals("DELETE") && stores.remove(path.substring(path.lastIndexOf('/') + 1))
                                ? 200
                                : 404,
                        "{}");
        };
    }

    private Answer createStore(LocalVendor.Call call) {
        assertThat(LocalVendor.sdk(call.body(), MemoryStoreCreateParams.Body.class)
                        .validate()
                        ._additionalProperties())
                .isEmpty();
        stores.add("in");
        String store = "{\"id\":\"in\",\"type\":\"memory_store\",\"name\":\"n\",\"description\":\"\",\"metadata\":{},"
                + TIMES + "}";
        LocalVendor.sdk(store, BetaManagedAgentsMemoryStore.class).validate();
        return Answer.of(200, store);
    }

    private Answer start(LocalVendor.Call call) {
        var body = LocalVendor.sdk(call.body(), DreamCreateParams.Body.class).validate();
        assertThat(body._additionalProperties()).isEmpty();
        assertThat(body.inputs().get(0).asMemoryStore().memoryStoreId()).isEqualTo("in");
        sessions = body.inputs().get(1).asSessions().sessionIds();
        if (startStatus == 403) {
            return Answer.of(403, "{}");
        }
        status = "running";
        stores.add("out");
        dreaming.accept(files);
        return Answer.of(startStatus, startStatus == 200 ? state() : "{}");
    }

    private String state() {
        String dream = """
                {"id":"drm","type":"dream","status":"%s","error":%s,"created_at":"2026-12-01T00:00:00Z",
                 "model":{"id":"claude-sonnet-4-6"},"output_behavior":{"type":"create_new"},
                 "inputs":[{"type":"memory_store","memory_store_id":"in"}],
                 "outputs":[{"type":"memory_store","memory_store_id":"out"}],
                 "usage":{"input_tokens":%d,"output_tokens":100,"cache_creation_input_tokens":10,"cache_read_input_tokens":%d}}""".formatted(status, error, tokens, cacheReads);
        LocalVendor.sdk(dream, BetaDream.class).validate();
        return dream;
    }

    private String memory(String path) {
        return """
                {"id":"mem","type":"memory","content_sha256":"0","content_size_bytes":1,"memory_store_id":"out",
                 "memory_version_id":"v","path":"%s","content":%s,%s}""".formatted(path, Json.text(files.get(path)), TIMES);
    }

    private Answer memories(boolean secondPage) {
        String page = files.keySet().stream()
                .skip(secondPage ? 2 : 0)
                .limit(secondPage ? 20 : 2)
                .map(this::memory)
                .collect(Collectors.joining(
                        ",", "{\"data\":[", "],\"next_page\":" + (secondPage ? "null" : "\"p/2\"") + "}"));
        LocalVendor.sdk(page, MemoryListPageResponse.class).validate();
        return Answer.of(200, page);
    }

    private void assertCleanedUp() {
        assertThat(stores).isEmpty();
        assertThat(bed.leftovers).isEmpty();
    }

    @Test
    void turnsTheOutputStoreIntoOperations() {
        dreaming = store -> {
            store.values().removeAll(List.of("ask first", "offer a coupon", "sum up at the end"));
            store.replaceAll((path, text) -> text.replace("the stock", "the stock before promising a date"));
            store.put(
                    "/new/a.md",
                    "---\nname: a\n---\n# Lessons\n- Read the policy before a refund [sesn_bad]\n- sum up at the end");
        };

        List<DreamOperation> operations = dream().operations();
        assertThat(operations)
                .extracting(DreamOperation::grounds)
                .containsExactlyInAnyOrder(Grounds.of(0, 0), Grounds.of(0, 0), Grounds.of(1, 1));
        assertThat(operations)
                .extracting(operation -> Json.name(operation.type()) + ": " + operation.text())
                .containsExactlyInAnyOrder(
                        "reword: check the stock before promising a date",
                        "deprecate: left out of its output",
                        "add: Read the policy before a refund");
        assertThat(sessions).containsExactly("sesn_bad", "sesn_ok");
        assertThat(bed.reservations.get(0).tokens()).isEqualTo(bed.budget);
        assertThat(bed.spent().tokens()).isEqualTo(60_111);
        assertCleanedUp();
    }

    @Test
    void sendsFewerSessionsCancelsAtTheCapAndChargesTheOverrun() {
        bed.budget = 50_000;
        ending = "running";

        assertThatThrownBy(this::dream)
                .isInstanceOf(DreamEndedException.class)
                .hasMessageContaining("reached its budget");
        assertThat(sessions).containsExactly("sesn_bad");
        assertThat(status).isEqualTo("canceled");
        assertThat(bed.spent().tokens()).isEqualTo(tokens + 111);
        assertCleanedUp();
    }

    @Test
    void anOperatorsCancelReachesAnthropic() {
        dreaming = store -> bed.canceled = true;
        ending = "running";

        assertThatThrownBy(this::dream).hasMessage("by the test");
        assertThat(status).isEqualTo("canceled");
        assertCleanedUp();
    }

    @Test
    void aFailedDreamsPartialStoreIsNotRead() {
        ending = "failed";
        error = "{\"type\":\"memory_store_org_limit_exceeded\",\"message\":\"m\"}";
        assertThatThrownBy(this::dream)
                .isInstanceOf(DreamEndedException.class)
                .hasMessageEndingWith("(memory_store_org_limit_exceeded)");
        assertThat(vendor.calls).noneMatch(call -> call.uri().getPath().contains("out/memories"));
        assertCleanedUp();
    }

    @Test
    void anotherHarnessesSessionIsNotRead() {
        bed.run("session_id", "0b1c5e0a-77aa");

        assertThat(bed.input().transcripts())
                .filteredOn(run -> !engine().reads(run.digest()))
                .extracting(run -> run.digest().sessionId())
                .containsExactly("0b1c5e0a-77aa");
    }

    @Test
    void aSessionThatIsGoneIsLeftOutAndCountsAsRead() {
        error = "{\"type\":\"input_session_unavailable\",\"message\":\"sesn_bad was deleted\"}";
        dreaming = store -> ending = sessions.contains("sesn_bad") ? "failed" : "completed";

        assertThat(dream().read()).hasSize(2);
        assertThat(sessions).containsExactly("sesn_ok");
        assertCleanedUp();
    }

    @Test
    void neitherABriefOutageNorCheapCacheReadsCancelAPaidDream() {
        failingPolls = 3;
        cacheReads = 3_000_000;

        assertThat(dream().read()).hasSize(2);
        assertThat(bed.spent().tokens()).isEqualTo(360_110);
        assertThat(bed.spent().usd()).isBetween(1.08, 1.09);
    }

    @Test
    void anEmptiedStoreDoesNotEmptyMemory() {
        dreaming = Map::clear;

        assertThatThrownBy(this::dream)
                .isInstanceOf(DreamEndedException.class)
                .hasMessageContaining("drops more than half");
        assertCleanedUp();
    }

    @Test
    void withoutAccessItFallsBackForFree() {
        startStatus = 403;

        assertThatThrownBy(this::dream).isInstanceOf(UnavailableException.class);
        assertThat(bed.spent()).isEqualTo(Spend.NONE);
        assertCleanedUp();
    }

    @Test
    void aStartWhoseAnswerWasLostIsFoundAndCanceledNotRepeated() {
        startStatus = 502;

        assertThatThrownBy(this::dream).isInstanceOf(UnavailableException.class);
        assertThat(vendor.calls)
                .filteredOn(call -> call.body().contains("session_ids"))
                .hasSize(1);
        assertThat(status).isEqualTo("canceled");
        assertCleanedUp();
    }
}
