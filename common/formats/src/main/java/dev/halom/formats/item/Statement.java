package dev.halom.formats.item;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.tagged.Tag;
import java.util.List;

/**
 * What an item says.
 *
 * @param text a failure's masked cause, or a decision's or pattern's own words
 * @param verbatim whether a failure's text is someone's wording of it rather than a tool's output
 * @param topics the normalised topics that a decision was reported under
 */
public record Statement(
        @Tag(1) String text,
        @Tag(2) String tool,
        @Tag(3) String signature,
        @Tag(4) Cause.Tone tone,
        @Tag(5) boolean feedback,
        @Tag(6) boolean verbatim,
        @Tag(7) List<String> topics) {
    public static Statement ofWords(String text, String tool) {
        return new Statement(text, tool, "", Cause.Tone.SPECIFIC, false, true, List.of());
    }

    public static Statement ofFailure(Failure failure, Cause cause) {
        return new Statement(
                cause.masked(), failure.tool(), cause.signature(), cause.tone(), failure.feedback(), false, List.of());
    }

    public Statement withoutTool() {
        return new Statement(text, "", signature, tone, feedback, verbatim, topics);
    }

    public Statement withTopics(List<String> changed) {
        return new Statement(text, tool, signature, tone, feedback, verbatim, changed);
    }

    public Statement withSignature(String changed) {
        return new Statement(text, tool, changed, tone, feedback, verbatim, topics);
    }
}
