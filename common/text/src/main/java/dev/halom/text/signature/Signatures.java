package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import java.util.List;
import java.util.Optional;

/** Finds the cause in an error. A pure function, safe to call from any thread. */
public final class Signatures {
    /** A response body may quote another service's body, which may hold a traceback. */
    private static final int MAX_NESTED_BODIES = 3;

    private static final Cause TESTS_FAILED = Causes.plain("tests failed", "Tests failed", Tone.GENERIC);
    private static final List<String> NOT_INSTALLED =
            List.of("<command>: command not found", "No module named <name>", "Cannot find module <name>");

    private Signatures() {}

    public static Cause of(String redactedError) {
        return of(redactedError, MAX_NESTED_BODIES);
    }

    /** Whether tests ran and their assertions failed. */
    public static boolean reportsFailedTests(Cause cause) {
        return cause.signature().equals(TESTS_FAILED.signature());
    }

    /** The program, module or package that is not installed, as the error wrote it. */
    public static Optional<String> missingName(Cause cause) {
        boolean missing = NOT_INSTALLED.stream().anyMatch(cause.masked()::contains)
                && !cause.subject().isEmpty()
                && !cause.named().equals(KnownMessages.PROSE_AS_COMMAND);
        return missing ? Optional.of(cause.subject()) : Optional.empty();
    }

    /** Whether what should be a command starts as a sentence does. */
    public static boolean opensSentence(String command) {
        return KnownMessages.isProse(command);
    }

    /** Whether the text holds a path under a home or temporary folder, in any spelling. */
    public static boolean isPrivatePath(String text) {
        return OwnData.isPrivatePath(text);
    }

    private static Cause of(String error, int bodiesLeft) {
        String whole = Chars.printable(error).strip();
        if (whole.isEmpty()) {
            return Cause.NONE;
        }
        String body = bodiesLeft > 0 ? ErrorBodyParser.ofWhole(whole) : "";
        if (!body.isEmpty()) {
            return of(body, bodiesLeft - 1);
        }
        String text = Frames.strip(whole);
        Cause invalid = ValidationReport.read(text);
        if (invalid != null) {
            return invalid;
        }
        CauseLine line = CauseLine.find(text);
        body = bodiesLeft > 0 ? ErrorBodyParser.within(text, line) : "";
        if (!body.isEmpty()) {
            return of(body, bodiesLeft - 1);
        }
        Message message = Message.of(line.text());
        return switch (line.kind()) {
            case MESSAGE, EXCEPTION -> Surroundings.add(ofMessage(message.text()), message, line, text);
            case TEST_REPORT -> TESTS_FAILED;
            case OUTPUT -> Causes.unexplained(ofMessage(message.text()).signature());
        };
    }

    /** The cause that one message states. */
    static Cause ofMessage(String message) {
        List<Token> tokens = Tokenizer.scan(message);
        Token status = Codes.mark(message, tokens);
        Cause known = status == null ? KnownMessages.match(message, tokens) : null;
        if (known != null) {
            return known;
        }
        BareValues.mark(message, tokens);
        Lookups.mark(message, tokens);
        return status == null ? MaskedMessage.of(message, tokens) : HttpStatus.cause(message, tokens, status);
    }
}
