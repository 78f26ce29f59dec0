package dev.halom.text.fix;

import dev.halom.formats.event.Cause;
import dev.halom.text.signature.Signatures;
import dev.halom.text.transcript.ToolOutput;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an error complains of. A change counts as a fix more readily when the error points at it. */
final class ErrorClues {
    private static final int EDGE_CHARS = 2000;
    private static final int MAX_NAMES = 4;
    private static final int MAX_COMPLAINT_WORDS = 60;
    private static final int MIN_QUOTED_CHARS = 3;
    /** Validators echo the whole input, which names every argument and not only the wrong one. */
    private static final Pattern ECHO = Pattern.compile("input_value=\\{[^\\n]*|https?://errors\\.\\S+");

    private static final Pattern TRANSIENT = Pattern.compile("\\b(?:429|50[234]|529)\\b|timed out|time-?out"
            + "|rate.?limit|too many requests|temporar|try again|overloaded|connection reset|econnreset|deadlock");
    private static final Pattern TOO_MUCH = Pattern.compile(
            "exceed|too (?:large|big|long|many|high)|at most|maximum|less than|(?:no|not be) (?:more|greater) than");
    private static final Pattern NOTHING_FOUND =
            Pattern.compile("\\bno (?:\\w+ ){0,2}(?:found|match|results?|hits)|nothing (?:found|match)");
    private static final Pattern BAD_REQUEST =
            Pattern.compile("\\b(?:400|422)\\b|bad request|unprocessable|validation");
    private static final Pattern UNKNOWN_TOOL =
            Pattern.compile("unknown (?:tool|function)|no such tool|not a valid tool|tool \\S+ (?:was )?not found");
    private static final Pattern UNKNOWN = Pattern.compile(
            "no such|no matching|unknown|(?:not|n't)[ _]?(?:be )?(?:found|find|exist|a valid|valid|defined"
                    + "|recogni[sz]ed|supported|allowed|match|one of)|invalid|unrecogni[sz]ed|unsupported|undefined|missing (?:script|target)"
                    + "|no (?:module named|rule to make|attribute)|cannot (?:find|import)|must be one of|keyerror");
    private static final Pattern UNDEFINED = Pattern.compile("name '(\\w{1,64})' is not defined");

    private final String text;
    private final String lowerCase;
    private final Cause cause;

    ErrorClues(String error) {
        String edges = error.length() <= 2 * EDGE_CHARS
                ? error
                : ToolOutput.head(error, EDGE_CHARS) + "\n" + ToolOutput.tail(error, EDGE_CHARS);
        this.text = ECHO.matcher(edges).replaceAll("");
        this.lowerCase = text.toLowerCase(Locale.ROOT);
        this.cause = Signatures.of(edges);
    }

    /** Whether it has this word, as it is or with spaces for its underscores. */
    boolean names(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return ToolOutput.hasWord(lowerCase, word) || ToolOutput.hasWord(lowerCase, word.replace('_', ' '));
    }

    boolean quotes(String value) {
        return value.length() >= MIN_QUOTED_CHARS && value.length() <= text.length() && ToolOutput.hasWord(text, value);
    }

    boolean isTransient() {
        return TRANSIENT.matcher(lowerCase).find();
    }

    boolean saysTooMuch() {
        return TOO_MUCH.matcher(lowerCase).find();
    }

    boolean saysBadRequest() {
        return BAD_REQUEST.matcher(lowerCase).find();
    }

    boolean saysNothingFound() {
        return NOTHING_FOUND.matcher(lowerCase).find();
    }

    boolean saysUnknownTool() {
        return UNKNOWN_TOOL.matcher(lowerCase).find();
    }

    /** Whether it says that some name or choice is not among those that there are. */
    boolean saysUnknown() {
        return UNKNOWN.matcher(lowerCase).find();
    }

    /**
     * The names in the call that it says there are not, best first. Where its wording is not a known one, they are
     * those that the complaining line repeats. One such as {@code shop.orders} comes without its prefix too.
     */
    List<String> unknownNames(String call) {
        Optional<String> complaint = text.lines()
                .filter(line -> UNKNOWN.matcher(line.toLowerCase(Locale.ROOT)).find())
                .findFirst();
        if (complaint.isEmpty()) {
            return List.of();
        }
        List<String> known = namesIn(call, Stream.of(cause.subject()));
        return known.isEmpty() ? namesIn(call, CallText.tokens(complaint.get(), CallText.WHOLE_NAME).stream()) : known;
    }

    private static List<String> namesIn(String call, Stream<String> names) {
        return names.limit(MAX_COMPLAINT_WORDS)
                .flatMap(name -> Stream.of(
                        name, name.substring((name.contains("/") ? name.lastIndexOf('/') : name.lastIndexOf('.')) + 1)))
                .filter(name -> CallText.isName(name) && ToolOutput.hasWord(call, name))
                .distinct()
                .limit(MAX_NAMES)
                .toList();
    }

    boolean isAbout(String name) {
        return cause.subject().equals(name);
    }

    /** Whether a line of it starts with this program's name, as a Unix tool's complaint does. */
    boolean comesFrom(String program) {
        return !program.isEmpty() && (text.startsWith(program + ": ") || text.contains("\n" + program + ": "));
    }

    boolean reportsFailedTests() {
        return Signatures.reportsFailedTests(cause);
    }

    /** The command or module that is not installed. */
    Optional<String> missing() {
        return Signatures.missingName(cause);
    }

    /** Whether the other error has the same cause, about the same thing. */
    boolean isSameAs(ErrorClues other) {
        return cause.signature().equals(other.cause.signature())
                && cause.subject().equals(other.cause.subject());
    }

    Optional<String> undefinedName() {
        Matcher undefined = UNDEFINED.matcher(text);
        return undefined.find() ? Optional.of(undefined.group(1)) : Optional.empty();
    }
}
