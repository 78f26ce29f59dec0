package dev.halom.text.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises what harnesses write for a call that they did not run. They flag it as an error, though no tool failed. */
public final class DeclinedCalls {
    private static final int START_CHARS = 300;
    private static final String STOPPED =
            "(?:rejected|denied|declined|refused|cancell?ed|aborted|interrupted|skipped|stopped)";
    private static final String CALL = "(?:the |this )?(?:(?:tool|function|agent|exec|parallel|sibling) )*"
            + "(?:tool|call|use|execution|invocation|command|operation|action|request|patch|edit|permission)";

    /** It is tied to the start and to words for a call, since "the order was cancelled by the user" is a failure. */
    private static final Pattern NOTICE = Pattern.compile("(?i)\\W{0,3}(?:<tool_use_error>|error: ?)?(?:"
            + "(?:the )?(?:user|operator|human) (?:has )?(?:" + STOPPED + "(?:\\W*$|\\W+(?:" + CALL + "|it|to)\\b)"
            + "|(?:doesn['’]t|does not|did not|didn['’]t) (?:want|allow|approve)|chose (?:not to|to skip))"
            + "|(?:" + CALL + " (?:was |has been )?)?" + STOPPED + " by (?:the )?(?:user|operator|human)\\b"
            + "|(?:the )?tool(?: call| use| execution)?(?: (?!failed)[\\w`'.-]+)?(?: with id \\S+)? (?:was |has been )?"
            + "(?:" + STOPPED + "|not (?:approved|executed|run))(?:\\W*$|[.:\\]]| -| because| due to| by )"
            + "|(?:" + STOPPED
            + "|not executed|skipping tool)\\b.{0,40}\\b(?:parallel|sibling|previous|earlier|another)"
            + " (?:\\w+ )?(?:tool|call|action)"
            + "|claude requested permissions? to |permission to use \\S+ (?s:.*)has been denied"
            + "|this (?:bash )?command (?:requires approval|contains multiple operations)"
            + "|PreToolUse:\\S+ hook |sibling tool call|(?<=\\[)(?:tool call |agent call interrupted|operation cancell?ed)"
            + ")");

    /** It may stand anywhere in the first line, which is slow to search, so its plain words are looked for first. */
    private static final Pattern ASKS = Pattern.compile("(?i)\\W{0,3}.*\\bneeds approval\\. .*\\bClaude Code asks\\b");

    private static final String INTERRUPTED = "[Request interrupted";

    private DeclinedCalls() {}

    /** The ids of the calls that an entry of Claude Code's transcript, or of its stream, marks as not run. */
    public static List<String> markedIn(JsonNode entry) {
        if (entry.hasNonNull("toolDenialKind")
                || entry.path("toolUseResult").path("interrupted").asBoolean()) {
            return entry.path("message").path("content").findValuesAsText("tool_use_id");
        }
        return entry.path("tool_result_meta")
                .valueStream()
                .filter(meta -> meta.hasNonNull("non_execution_kind"))
                .map(meta -> meta.path("id").asText(""))
                .toList();
    }

    /** Whether this result says that the user declined the call, or that it was cancelled along with another. */
    public static boolean isNotice(String result) {
        String start = ToolOutput.head(result, START_CHARS);
        return NOTICE.matcher(start).lookingAt()
                || (start.contains("needs approval") && ASKS.matcher(start).lookingAt())
                || result.startsWith(INTERRUPTED, result.lastIndexOf('\n') + 1);
    }
}
