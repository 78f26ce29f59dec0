package dev.halom.operations.erasure;

import dev.halom.formats.event.Run;
import dev.halom.formats.id.Scope;
import dev.halom.formats.util.HalomException;
import dev.halom.operations.replay.UnfinishedErasure;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What is to be erased. It lives only in the memory of the command, and is never written. */
public abstract class Target {

    private static final int MIN_TEXT_CHARS = 3;

    /** Many Chinese, Japanese and Korean names have two characters. */
    private static final Pattern SHORT_NAME = Pattern.compile("[\\p{IsHan}\\p{IsHangul}]{2}");

    private final String kind;
    private final List<String> values;
    private final List<String> folded;

    /** The one namespace to look in, or empty for all. */
    private final String namespace;

    Target(String kind, List<String> values, String namespace) {
        this.kind = kind;
        this.values = values;
        this.folded = values.stream().map(value -> Words.of(value).folded()).toList();
        this.namespace = namespace;
    }

    /** The mark by which the control record tells this erasure from others. */
    final UnfinishedErasure mark(long startedAt) {
        return UnfinishedErasure.of(kind, String.join("\n", values), namespace, startedAt);
    }

    final boolean looksEverywhere() {
        return namespace.isEmpty();
    }

    final boolean looksIn(String candidate) {
        return looksEverywhere() || namespace.equals(candidate);
    }

    /** Before a history is read. */
    void begin(Set<String> namespaces) {}

    /** Is told of every event's run in a history, before it is asked about any record. */
    void note(Run run) {}

    /** Whether it would have covered an event's run, had it been told of that event. */
    boolean misses(Run run) {
        return false;
    }

    boolean coversScope(Scope scope) {
        return false;
    }

    boolean coversRun(Scope scope, String runId) {
        return coversScope(scope) || isRunId(scope.namespace(), runId);
    }

    /** For a reference that does not say which task type its run is of. */
    boolean isRunId(String inNamespace, String runId) {
        return false;
    }

    /** Whether a stored text holds the text that is erased. */
    boolean isIn(String inNamespace, String text) {
        return false;
    }

    /** Whether a stored text is kept although it has the erased text inside a longer word. */
    boolean isInsideWordOf(String inNamespace, String text) {
        return false;
    }

    /** Whether one value of an input event, as its producer sent it, points to the target. */
    boolean isNamedBy(String inNamespace, String text) {
        return coversScope(new Scope(inNamespace, "")) || isRunId(inNamespace, text);
    }

    /** Whether an input that is not JSON, and so has no fields or namespace, may hold the target. */
    final boolean mayBeIn(String unparsed) {
        return folded.stream().anyMatch(Words.of(unparsed).folded()::contains);
    }

    /** Whether the target is whole runs, in which case what dreams and operators wrote about them goes too. */
    boolean isRuns() {
        return false;
    }

    boolean isText() {
        return false;
    }

    /** What was asked for: ids, a namespace or a text. */
    final List<String> values() {
        return values;
    }

    /** For each id that was asked for and found, the namespaces of its runs. */
    Map<String, Set<String>> namespacesById() {
        return Map.of();
    }

    public static Target run(String id, String namespace) {
        return runs(List.of(id), List.of(), namespace);
    }

    public static Target subject(String id, String namespace) {
        return runs(List.of(), List.of(id), namespace);
    }

    /** Every event of these runs, and of each run that named one of these subjects in any of its events. */
    public static Target runs(Collection<String> runIds, Collection<String> subjectIds, String namespace) {
        return new Runs(runIds, subjectIds, namespace);
    }

    public static Target namespace(String name) {
        return new Target("namespace", List.of(name), name) {
            @Override
            boolean coversScope(Scope scope) {
                return name.equals(scope.namespace());
            }
        };
    }

    /** The text as whole words; see {@link TextMatcher}. */
    public static Target text(String text, String namespace) {
        return new Text(text, namespace, TextMatcher.Match.WHOLE_WORDS);
    }

    /** The text also where it is a part of a longer word. */
    public static Target textInsideWords(String text, String namespace) {
        return new Text(text, namespace, TextMatcher.Match.INSIDE_WORD);
    }

    private static final class Text extends Target {

        private final TextMatcher matcher;
        private final TextMatcher.Match leastMatch;

        Text(String text, String namespace, TextMatcher.Match leastMatch) {
            super(
                    leastMatch == TextMatcher.Match.WHOLE_WORDS ? "text" : "text inside words",
                    List.of(Words.of(text).folded()),
                    namespace);
            this.matcher = new TextMatcher(text);
            this.leastMatch = leastMatch;
            String folded = matcher.folded();
            if (folded.codePointCount(0, folded.length()) < MIN_TEXT_CHARS
                    && !SHORT_NAME.matcher(folded).matches()) {
                throw new HalomException("the text to erase must have at least " + MIN_TEXT_CHARS + " characters");
            }
        }

        @Override
        boolean coversScope(Scope scope) {
            return isIn(scope.namespace(), scope.namespace()) || isIn(scope.namespace(), scope.taskType());
        }

        @Override
        boolean isRunId(String inNamespace, String runId) {
            return isIn(inNamespace, runId);
        }

        @Override
        boolean isText() {
            return true;
        }

        @Override
        boolean isIn(String inNamespace, String stored) {
            return looksIn(inNamespace) && matcher.in(stored).compareTo(leastMatch) >= 0;
        }

        @Override
        boolean isInsideWordOf(String inNamespace, String stored) {
            return looksIn(inNamespace) && matcher.in(stored) == TextMatcher.Match.INSIDE_WORD;
        }
    }
}
