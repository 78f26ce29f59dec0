package dev.halom.e2e.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.e2e.support.Client;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** What memory must hold after a set of runs, as plain counters. It shares no code with the product. */
final class Model {
    /** @param lost and {@code twice} sum, over every counter, how far memory is below and above the model */
    record Difference(long lost, long twice, Map<String, String> counters) {}

    private final Map<String, Long> counts = new TreeMap<>();
    private long runs;

    synchronized void add(MadeUpRun run) {
        runs++;
        count(run.taskType() + " runs");
        if (run.succeeded()) {
            count(run.taskType() + " successes");
        }
        for (String tool : new TreeSet<>(run.failedTools())) {
            count(run.taskType() + " failure " + tool + " runs");
        }
        String decision = run.taskType() + " decision " + run.decision();
        count(decision + " runs");
        count(decision + (run.succeeded() ? " successes" : " failures"));
    }

    private void count(String name) {
        counts.merge(name, 1L, Long::sum);
    }

    synchronized long runs() {
        return runs;
    }

    synchronized Difference compareWith(Client query) {
        Map<String, Long> found = read(query);
        TreeSet<String> names = new TreeSet<>(counts.keySet());
        names.addAll(found.keySet());
        long lost = 0;
        long twice = 0;
        Map<String, String> wrong = new TreeMap<>();
        for (String name : names) {
            long wanted = counts.getOrDefault(name, 0L);
            long actual = found.getOrDefault(name, 0L);
            lost += Math.max(0, wanted - actual);
            twice += Math.max(0, actual - wanted);
            if (wanted != actual) {
                wrong.put(name, actual + " instead of " + wanted);
            }
        }
        return new Difference(lost, twice, wrong);
    }

    private static Map<String, Long> read(Client query) {
        Map<String, Long> found = new TreeMap<>();
        for (JsonNode type : query.get("/v1/task-types").expect(200).get("task_types")) {
            String name = type.get("task_type").asText();
            long runs = type.get("runs").asLong();
            // The rate has six decimals, which fixes the count below a million runs.
            double rate = query.get("/v1/roi?task_type=" + name)
                    .expect(200)
                    .at("/success_rate/with")
                    .asDouble();
            found.put(name + " runs", runs);
            found.put(name + " successes", Math.round(rate * (double) runs));
        }
        for (JsonNode item : query.items("")) {
            boolean failure = item.get("origin").asText().equals("failure");
            String name = item.get("task_type").asText()
                    + (failure
                            ? " failure " + item.get("tool").asText()
                            : " decision "
                                    + MadeUpRun.decisionIn(item.get("content").asText()));
            found.merge(name + " runs", item.get("runs").asLong(), Long::sum);
            if (!failure) {
                found.merge(name + " successes", item.path("successes").asLong(), Long::sum);
                found.merge(name + " failures", item.path("failures").asLong(), Long::sum);
            }
        }
        return found;
    }
}
