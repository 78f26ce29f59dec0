package dev.halom.cli.memory;

import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a read asks for. */
final class ReadOptions {
    @Parameters(paramLabel = "TASK_TYPE", index = "0", description = "Such as lead_enrichment.")
    String taskType = "";

    @Option(names = "--limit", paramLabel = "N", description = "Lines, up to 50. Default: 5")
    String limit = "";

    @Option(
            names = "--kinds",
            paramLabel = "KINDS",
            description = "Of pattern, failure and decision. Default: pattern,failure")
    String kinds = "";

    @Option(names = "--max-tokens", paramLabel = "N", description = "The most that the whole block may take.")
    String maxTokens = "";

    @Option(names = "--min-runs", paramLabel = "N", description = "Leave out what fewer runs have had.")
    String minRuns = "";

    @Option(names = "--tools", paramLabel = "TOOLS", description = "Leave out lessons about other tools.")
    String tools = "";

    @Option(names = "--order", paramLabel = "ORDER", description = "score or weight. Default: score")
    String order = "";

    @Option(names = "--run-id", paramLabel = "ID", description = "Read as this run, under any experiment.")
    String runId = "";

    Map<String, String> parameters() {
        return new HashMap<>(Map.of(
                "task_type",
                taskType,
                "limit",
                limit,
                "kinds",
                kinds,
                "max_tokens",
                maxTokens,
                "min_runs",
                minRuns,
                "tools",
                tools,
                "order",
                order,
                "run_id",
                runId));
    }
}
