package dev.halom.cli.hook;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A Claude Code session, or one of its subagents, as a run.
 *
 * @param agentId empty for the session itself
 */
record AgentRun(String taskType, String sessionId, String agentId) {
    String id() {
        return agentId.isEmpty() ? sessionId : sessionId + ':' + agentId;
    }

    /** The fields that name this run in an event or a question. */
    ObjectNode fields() {
        ObjectNode fields = LeanJson.object().put("task_type", taskType).put("run_id", id());
        return agentId.isEmpty() ? fields : fields.put("root_run_id", sessionId);
    }
}
