package dev.halom.dreams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import dev.halom.dreams.LocalVendor.Answer;
import dev.halom.dreams.engine.DreamEndedException;
import dev.halom.dreams.engine.Engine;
import dev.halom.dreams.engine.PastRun;
import dev.halom.dreams.engine.UnavailableException;
import dev.halom.dreams.ledger.Dream;
import dev.halom.dreams.ledger.Limits;
import dev.halom.dreams.ledger.Spend;
import dev.halom.dreams.provider.Endpoint;
import dev.halom.dreams.provider.ModelEngine;
import dev.halom.dreams.provider.Transport;
import dev.halom.formats.config.DreamSettings;
import dev.halom.formats.config.Settings;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.json.Json;
import dev.halom.text.redaction.Redactor;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelEngineTest {
    private static final String ADD =
            "{'type':'add','text':'Confirm the order before cancelling it','cites':['run-1']}";

    private final DreamFixture bed = new DreamFixture();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final LocalVendor vendor = new LocalVendor(call -> answers.size() > 1 ? answers.poll() : answers.peek());

    @BeforeEach
    void remember() {
        for (String outcome : List.of("success", "failure", "success")) {
            bed.run(
                    "outcome",
                    outcome,
                    "transcript",
                    List.of(Map.of("role", "user", "content", "בטלו please ".repeat(60))));
        }
        bed.fail("crm", "the mailbox is full", "");
        bed.fail("crm", "no room for more mail", "");
        bed.fail("crm", "quota of the inbox reached", "");
        bed.decide("ask first", "skip the checks", "greet the customer");
        bed.curate("ask first", Curation.Action.PIN);
        bed.curate("skip the checks", Curation.Action.DEPRECATE);
    }

    @AfterEach
    void stop() {
        vendor.close();
    }

    private Engine.Proposal dream(Settings settings, Answer... script) {
        answers.addAll(List.of(script));
        Endpoint endpoint = new Endpoint(settings);
        return new ModelEngine(settings, endpoint, new Transport(endpoint), Redactor.standard())
                .dream(bed.input(), bed);
    }

    private Engine.Proposal dream(Answer... script) {
        return dream(vendor.settings("anthropic"), script);
    }

    private static String output(String... operations) {
        return ("{'operations':[" + String.join(",", operations) + "]}").replace('\'', '"');
    }

    private static Answer message(String text, String stopReason) {
        String body = """
                {"id":"msg_1","type":"message","role":"assistant","model":"claude-sonnet-4-6","stop_reason":"%s",
                 "content":[{"type":"thinking","thinking":"Hm.","signature":"s"},{"type":"text","text":%s}],
                 "usage":{"input_tokens":400,"cache_read_input_tokens":100,"output_tokens":50}}""".formatted(stopReason, Json.text(text));
        Message parsed = LocalVendor.sdk(body, Message.class).validate();
        assertThat(parsed.usage()._additionalProperties()).isEmpty();
        return Answer.of(200, body);
    }

    private static Answer completion(String text, String finishReason) {
        return Answer.of(
                200,
                Map.of(
                        "choices", List.of(Map.of("finish_reason", finishReason, "message", Map.of("content", text))),
                        "usage", Map.of("prompt_tokens", 300, "completion_tokens", 20)));
    }

    @Test
    void asksAsTheSdkWouldAndSettlesWhatWasUsed() {
        Engine.Proposal proposal =
                dream(message("Here {it} is:\n```json\n" + output(ADD) + "\n```\nThat is all.", "end_turn"));

        LocalVendor.Call call = vendor.calls.get(0);
        MessageCreateParams.Body request =
                LocalVendor.sdk(call.body(), MessageCreateParams.Body.class).validate();
        assertThat(request._additionalProperties()).isEmpty();
        assertThat(request.outputConfig().orElseThrow().effort()).isPresent();
        assertThat(request.outputConfig().orElseThrow().format()).isPresent();
        assertThat(call.uri().getPath()).isEqualTo("/v1/messages");
        assertThat(call.headers().getFirst("x-api-key")).isEqualTo(LocalVendor.KEY);
        assertThat(call.headers().getFirst("anthropic-version")).isEqualTo("2023-06-01");
        String data = request.messages().get(0).content().asString();
        assertThat(data)
                .containsSubsequence("{\"run\":\"run-1\"", "run-2", "run-0")
                .doesNotContain("skip the checks");
        assertThat(bed.reservations.get(0).tokens()).isGreaterThan(data.getBytes(UTF_8).length + request.maxTokens());
        assertThat(bed.spent()).isEqualTo(new Spend(550, 0.00198));
        assertThat(proposal.operations())
                .singleElement()
                .extracting(DreamOperation::citedRuns)
                .isEqualTo(List.of("run-1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1", "/v1/"})
    void speaksToOpenAiServersAndDropsWhatTheyRefuse(String suffix) {
        Settings settings = vendor.settings("openai");
        Engine.Proposal proposal = dream(
                settings.with(DreamSettings.BASE_URL, settings.text(DreamSettings.BASE_URL) + suffix),
                Answer.of(400, Map.of("error", "response_format is not supported")),
                Answer.of(400, Map.of("error", "use max_completion_tokens instead")),
                completion("<think>So.</think>" + output(ADD), "stop"));

        assertThat(vendor.calls.get(0).body())
                .contains(
                        "json_schema",
                        "\"strict\":true",
                        "\"required\":[\"type\",\"item\",\"into\",\"text\",\"cites\"]",
                        "\"max_tokens\"");
        LocalVendor.Call last = vendor.calls.get(2);
        assertThat(last.uri().getPath()).isEqualTo("/v1/chat/completions");
        assertThat(last.headers().getFirst("Authorization")).isEqualTo("Bearer " + LocalVendor.KEY);
        assertThat(last.body()).contains("max_completion_tokens").doesNotContain("json_schema");
        assertThat(proposal.operations()).hasSize(1);
        assertThat(bed.spent().tokens()).isEqualTo(320);
    }

    @Test
    void waitsAsToldAndReservesEachRetry() {
        dream(new Answer(429, "{}", "1"), Answer.of(529, "{}"), message(output(), "end_turn"));

        assertThat(vendor.calls.get(1).nanos() - vendor.calls.get(0).nanos()).isGreaterThan(1_000_000_000L);
        assertThat(bed.reservations).hasSize(3);
        assertThat(bed.spent().tokens()).isEqualTo(550);
    }

    @ParameterizedTest
    @CsvSource({"401, '', 1", "404, '', 1", "302, '', 1", "429, 86400, 1", "529, '', 3"})
    void givesWayWhenRefusedWithoutRepeatingTheServersWords(int status, String retryAfter, int calls) {
        assertThatThrownBy(() -> dream(new Answer(status, Json.text(Map.of("error", LocalVendor.KEY)), retryAfter)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("answered " + status)
                .hasMessageNotContaining(LocalVendor.KEY);
        assertThat(vendor.calls).hasSize(calls);
        assertThat(bed.spent()).isEqualTo(Spend.NONE);
    }

    @Test
    void anUnreachableServerCostsNothing() {
        Settings settings = vendor.settings("anthropic");
        vendor.close();

        assertThatThrownBy(() -> dream(settings)).hasMessage("its server cannot be reached");
        assertThat(bed.spent()).isEqualTo(Spend.NONE);
    }

    @Test
    void aTimeOutStaysChargedSoRetriesStopAtTheBudget() {
        bed.budget = 5_000;

        assertThatThrownBy(() ->
                        dream(vendor.settings("anthropic").with(DreamSettings.TIMEOUT_SECONDS, "1"), Answer.SILENCE))
                .isInstanceOf(UnavailableException.class);
        assertThat(bed.spent().tokens()).isBetween(3_000L, 5_000L);
    }

    @Test
    void aModelsRefusalIsPaidForAndFallsBack() {
        assertThatThrownBy(() -> dream(message("", "refusal"))).isInstanceOf(UnavailableException.class);
        assertThat(bed.spent().tokens()).isEqualTo(550);
    }

    @Test
    void anAnswerWithoutUsageKeepsItsReservation() {
        assertThatThrownBy(() -> dream(Answer.of(200, "<html>"))).isInstanceOf(DreamEndedException.class);
        assertThat(bed.spent()).isEqualTo(bed.reservations.get(0).plus(bed.reservations.get(1)));
    }

    @Test
    void cutOffOutputFailsEvenIfItParses() {
        assertThatThrownBy(() -> dream(message(output(ADD), "max_tokens"))).hasMessageContaining("cut off");
        answers.clear();
        assertThatThrownBy(() -> dream(vendor.settings("openai"), completion(output(ADD), "length")))
                .hasMessageContaining("cut off");
    }

    @Test
    void aCutOffAnswerIsAskedForOnceMoreWithLessThinking() {
        assertThat(dream(message("{\"operations\":[" + ADD, "max_tokens"), message(output(ADD), "end_turn"))
                        .operations())
                .hasSize(1);

        assertThat(vendor.calls.get(1).body()).contains("\"effort\":\"low\"", "please");
        assertThat(bed.spent().tokens()).isEqualTo(1_100);
    }

    @Test
    void aMisshapenAnswerIsRepairedWithoutTheEvidenceAndOnlyOnce() {
        assertThatThrownBy(() -> dream(message(ADD, "end_turn")))
                .isInstanceOf(DreamEndedException.class)
                .hasMessageContaining("repair it failed");

        assertThat(vendor.calls).hasSize(2);
        assertThat(vendor.calls.get(1).body()).contains("Confirm the order").doesNotContain("please");
    }

    @Test
    void noRepairPassesTheBudget() {
        bed.budget = 1_600;
        assertThatThrownBy(() -> dream(message("", "max_tokens")))
                .isInstanceOf(DreamEndedException.class)
                .hasMessageContaining("budget is too small");
        assertThat(vendor.calls).hasSize(1);
    }

    @Test
    void aMalformedOperationDoesNotTakeTheOthersWithIt() {
        Engine.Proposal proposal = dream(message(output("'add'", "{'type':'drop_table'}", ADD), "end_turn"));

        assertThat(proposal.operations()).hasSize(1);
        assertThat(proposal.dropped()).extracting(Dream.Dropped::place).containsExactly(1, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Your credit balance is too low          | (invalid_request_error: Your credit balance is too low)
            Cannot read: the mailbox is full indeed | (invalid_request_error)
            The key sk-ab***yz is wrong             | (invalid_request_error)
            """)
    void aRefusalGivesItsReasonUnlessThatQuotesTheRequestOrTheKey(String message, String reason) {
        assertThatThrownBy(() -> dream(
                        Answer.of(400, Map.of("error", Map.of("type", "invalid_request_error", "message", message)))))
                .hasMessage("its server answered 400 " + reason);
    }

    @ParameterizedTest
    @CsvSource({
        "429, Request too large for gpt-4o on tokens per min",
        "400, max_tokens=32000 cannot be greater than max_model_len=16384",
        "400, max_tokens is too large: 32000"
    })
    void aRequestThatIsTooLargeIsNotRepeatedAtItsSize(int status, String message) {
        dream(
                vendor.settings("openai"),
                Answer.of(status, Map.of("error", Map.of("message", message))),
                completion(output(), "stop"));

        assertThat(bed.reservations.get(1).tokens())
                .isLessThan(bed.reservations.get(0).tokens() * 2 / 3);
    }

    @Test
    void aModelThatTakesNoEffortIsAskedWithout() {
        dream(
                Answer.of(400, Map.of("error", Map.of("message", "This model does not support the effort parameter."))),
                message(output(), "end_turn"));

        assertThat(vendor.calls.get(1).body()).contains("json_schema").doesNotContain("effort");
    }

    @Test
    void aSmallBudgetReadsLessAndKeepsTheFailedRun() {
        bed.budget = 2_000;

        assertThat(dream(message(output(), "end_turn")).read())
                .extracting(PastRun::id)
                .containsExactly("run-1");
        assertThat(bed.reservations.get(0).tokens()).isLessThanOrEqualTo(2_000);
    }

    @Test
    void aCapInDollarsBindsToo() {
        bed.limits = Limits.from(new Settings(Map.of("HALOM_DREAM_MONTHLY_USD", "0.012")));
        dream(message(output(), "end_turn"));
        assertThat(bed.reservations.get(0).usd()).isBetween(0.006, 0.012);

        bed.limits = Limits.from(new Settings(Map.of("HALOM_DREAM_MONTHLY_USD", "0.003")));
        assertThatThrownBy(this::dream).hasMessageContaining("monthly cap");
        assertThat(vendor.calls).hasSize(1);
    }

    @Test
    void aPromptThatOverflowsTheContextShrinks() {
        Settings settings = vendor.settings("anthropic").with(DreamSettings.OUTPUT_TOKENS, "100");
        dream(settings, Answer.of(400, Map.of("error", "prompt is too long")), message(output(), "end_turn"));

        assertThat(vendor.calls.get(1).body().length())
                .isLessThan(vendor.calls.get(0).body().length());
    }
}
