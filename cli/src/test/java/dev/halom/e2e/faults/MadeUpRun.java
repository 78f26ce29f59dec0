package dev.halom.e2e.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** @param failedTools may name a tool twice, as a run that loops does */
record MadeUpRun(String taskType, String id, boolean succeeded, List<String> failedTools, String decision) {
    private static final int TASK_TYPES = 12;
    private static final List<String> TOOLS = List.of("search", "mailer", "ledger", "crawler", "calendar", "billing");
    private static final List<String> ERRORS = List.of(
            "HTTP 403 Forbidden",
            "HTTP 429 Too Many Requests",
            "Connection refused",
            "KeyError: 'title'",
            "Permission denied",
            "HTTP 502 Bad Gateway");
    private static final List<String> DECISIONS =
            List.of("cache the token", "ask for smaller pages", "check the schema", "keep a draft");

    static MadeUpRun next(Random random, long number) {
        return new MadeUpRun(
                "task_" + random.nextInt(TASK_TYPES),
                "run-" + number,
                random.nextInt(10) < 6,
                random.ints(random.nextInt(4), 0, TOOLS.size())
                        .mapToObj(TOOLS::get)
                        .toList(),
                DECISIONS.get(random.nextInt(DECISIONS.size())));
    }

    /** A decision that is promoted gains its success rate in words. */
    static String decisionIn(String content) {
        return DECISIONS.stream().filter(content::contains).findFirst().orElse(content);
    }

    /** As one event, or as several that go to all three input topics. */
    List<String> events(boolean inPieces) {
        String head = "\"task_type\":\"%s\",\"run_id\":\"%s\"".formatted(taskType, id);
        String outcome = "\"outcome\":\"%s\"".formatted(succeeded ? "success" : "failure");
        String content = "\"content\":\"%s\"".formatted(decision);
        List<String> failures = failedTools.stream()
                .map(tool -> "\"tool\":\"%s\",\"error\":\"%s\"".formatted(tool, ERRORS.get(TOOLS.indexOf(tool))))
                .toList();
        if (!inPieces) {
            String listed = failures.stream().map(each -> "{" + each + "}").collect(Collectors.joining(","));
            return List.of("{%s,%s,\"decisions\":[{%s}],\"failures\":[%s]}".formatted(head, outcome, content, listed));
        }
        List<String> events = new ArrayList<>();
        events.add("{%s,%s}".formatted(head, outcome));
        events.add("{\"kind\":\"decision\",%s,%s}".formatted(head, content));
        failures.forEach(failure -> events.add("{\"kind\":\"failure\",%s,%s}".formatted(head, failure)));
        return events;
    }
}
