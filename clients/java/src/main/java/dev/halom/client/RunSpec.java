package dev.halom.client;

import java.util.Objects;

/** How a run begins, where its task type alone is not enough. Immutable. */
public final class RunSpec {
    final String taskType;
    final String runId;
    final String rootRunId;
    final String subjectId;
    final int limit;

    private RunSpec(String taskType, String runId, String rootRunId, String subjectId, int limit) {
        this.taskType = Objects.requireNonNull(taskType, "taskType");
        this.runId = Objects.requireNonNull(runId, "runId");
        this.rootRunId = Objects.requireNonNull(rootRunId, "rootRunId");
        this.subjectId = Objects.requireNonNull(subjectId, "subjectId");
        this.limit = limit;
    }

    public static RunSpec of(String taskType) {
        return new RunSpec(taskType, "", "", "", 0);
    }

    /** Your own id for the run, in place of a random one. */
    public RunSpec runId(String id) {
        return new RunSpec(taskType, id, rootRunId, subjectId, limit);
    }

    /** The supervisor's run, for a subagent in another process. */
    public RunSpec rootRunId(String id) {
        return new RunSpec(taskType, runId, id, subjectId, limit);
    }

    /** Whose data the run touches, so that it can be erased. */
    public RunSpec subjectId(String id) {
        return new RunSpec(taskType, runId, rootRunId, id, limit);
    }

    /** How many lessons to read, up to 50. The default is 5. */
    public RunSpec limit(int lessons) {
        return new RunSpec(taskType, runId, rootRunId, subjectId, lessons);
    }
}
