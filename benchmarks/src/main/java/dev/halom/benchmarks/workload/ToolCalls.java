package dev.halom.benchmarks.workload;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.json.Json;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an agent asks about its tool calls, and the runs from which Halom learns the answers. */
public final class ToolCalls {
    private static final String NAMESPACE = "calls";
    private static final int CAUSES = 2_000;
    private static final int RUNS_A_CAUSE = 3;
    private static final int SHOP_RUNS = 40;
    private static final int EARLIER_CALLS = 10;

    private ToolCalls() {}

    /** Each cause with a fix, and runs in which a cancellation fails unless the order's id starts with "#". */
    public static Stream<String> runs() {
        return Stream.concat(
                IntStream.range(0, CAUSES * RUNS_A_CAUSE)
                        .mapToObj(run -> failure(run)
                                .put("kind", "failure")
                                .put("run_id", "run-" + run)
                                .put("fix", "Renew the session before the call")
                                .toString()),
                IntStream.range(0, SHOP_RUNS).mapToObj(ToolCalls::shopRun));
    }

    /** The body of a {@code /v1/match}, for a known cause with new ids. */
    public static String match(int number) {
        return failure(CAUSES * RUNS_A_CAUSE + number).toString();
    }

    /** The body of a {@code /v1/check} after ten calls. With an even number the call would fail. */
    public static String check(int number) {
        ObjectNode body = shop(number).put("tool", "cancel_order");
        body.putObject("arguments").put("order_id", order(number, 0).substring(number % 2 == 0 ? 1 : 0));
        return body.toString();
    }

    private static ObjectNode failure(int number) {
        int cause = number % CAUSES;
        return Json.object()
                .put("namespace", NAMESPACE)
                .put("task_type", Workload.taskType(cause % Workload.TASK_TYPES))
                .put("tool", Causes.tool(cause))
                .put("error", Causes.error(cause, new SplittableRandom(number)));
    }

    private static String shopRun(int number) {
        ObjectNode run = shop(number).put("kind", "run").put("run_id", "shop-" + number);
        ArrayNode transcript = run.withArrayProperty("transcript");
        call(transcript, "cancel_order", order(number, 0).substring(1), "Error: order not found");
        call(transcript, "cancel_order", order(number, 0), "{\"status\": \"cancelled\"}");
        return run.put("outcome", "success").toString();
    }

    private static ObjectNode shop(int number) {
        ObjectNode body = Json.object().put("namespace", NAMESPACE).put("task_type", "shop");
        ArrayNode transcript = body.putArray("transcript");
        transcript.addObject().put("role", "user").put("content", "Cancel whichever of my orders has not shipped.");
        for (int i = 0; i < EARLIER_CALLS; i++) {
            String id = order(number, i);
            call(
                    transcript,
                    "get_order",
                    id,
                    Json.object()
                            .put("order_id", id)
                            .put("status", i == 0 ? "pending" : "delivered")
                            .put("item", "Desk lamp")
                            .put("price", 20 + i)
                            .toString());
        }
        return body;
    }

    private static String order(int number, int call) {
        return "#W" + (1_000_000 + number * EARLIER_CALLS + call);
    }

    private static void call(ArrayNode transcript, String tool, String order, String result) {
        String id = "call_" + transcript.size();
        transcript
                .addObject()
                .put("role", "assistant")
                .putArray("tool_calls")
                .addObject()
                .put("id", id)
                .putObject("function")
                .put("name", tool)
                .put("arguments", Json.object().put("order_id", order).toString());
        transcript.addObject().put("role", "tool").put("tool_call_id", id).put("content", result);
    }
}
