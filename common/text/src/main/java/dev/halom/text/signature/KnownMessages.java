package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Phrase;
import dev.halom.text.signature.Token.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the standard messages of languages, shells and databases one wording, subject and tone each. */
final class KnownMessages {
    static final String PROSE_AS_COMMAND = "command not found: prose was sent as a command";
    private static final Set<String> UNQUOTED_HOLES = Set.of("program", "command", "limit", "list");

    private KnownMessages() {}

    static @Nullable Cause match(String message, List<Token> tokens) {
        Token type = leadingType(message, tokens);
        int start = type.isEdge() ? 0 : Chars.skipSpaces(message, Math.min(message.length(), type.end + 1));
        String lowerCase = null;
        KnownMessage best = null;
        Map<String, String> bestHoles = Map.of();
        for (Token token : tokens) {
            for (int i = 0; i < token.word.messages.size(); i++) {
                KnownMessage candidate = token.word.messages.get(i);
                if (best != null && candidate.rank() >= best.rank()) {
                    break;
                }
                lowerCase = lowerCase == null ? Chars.lower(message) : lowerCase;
                Map<String, String> holes = candidate.match(message, lowerCase, candidate.atStart() ? start : 0);
                if (holes != null
                        && (!holes.containsKey("file") || isAboutFile(message, holes.getOrDefault("file", "")))) {
                    best = candidate;
                    bestHoles = holes;
                }
            }
        }
        return best == null ? null : cause(best, bestHoles, message, tokens);
    }

    /** "Apollo: permission denied" is not. "cat: notes: Permission denied" and "./run: permission denied" are. */
    private static boolean isAboutFile(String message, String value) {
        boolean unix = Chars.isLower(message.charAt(0))
                && message.indexOf(':') < Chars.until(message, ' ', 0)
                && message.contains(value + ": P");
        return unix
                || value.contains("/")
                || (value.contains(".") && !Subjects.name(value).isEmpty());
    }

    private static Token leadingType(String message, List<Token> tokens) {
        Token first = Token.at(tokens, 0);
        boolean type = first.kind == Kind.TYPE
                ? !Chars.isLetter(first.following(message))
                : Chars.at(message, first.end) == ':' && Words.isClassName(message, first.start, first.end);
        return type ? first : Token.at(tokens, -1);
    }

    private static Cause cause(KnownMessage known, Map<String, String> holes, String message, List<Token> tokens) {
        List<String> parts = KnownMessage.parts(withTypeAndCode(known, message, tokens));
        StringBuilder masked = new StringBuilder(parts.get(0));
        StringBuilder named = new StringBuilder(parts.get(0));
        StringBuilder subject = new StringBuilder();
        boolean teachable = true;
        for (int i = 1; i < parts.size(); i += 2) {
            String hole = parts.get(i);
            String value = value(hole, holes, message);
            masked.append('<').append(hole).append('>').append(parts.get(i + 1));
            teachable &= !value.isEmpty();
            if (teachable) {
                named.append(written(hole, value)).append(parts.get(i + 1));
                subject.append(subject.isEmpty() ? "" : " ").append(value);
            }
        }
        String shown = masked.toString();
        String signature = Chars.lower(shown);
        if (isProse(holes.getOrDefault("command", ""))) {
            return Causes.of(signature, shown, "prose", PROSE_AS_COMMAND, known.tone(), Phrase.of(PROSE_AS_COMMAND));
        }
        Phrase wording = phrase(parts, holes, message);
        List<String> detail = KnownMessage.parts(known.detail());
        if (detail.size() > 1 && holes.containsKey(detail.get(1))) {
            wording = wording.words(" ").then(phrase(detail, holes, message));
        }
        if (!teachable) {
            // A form of the message that has none of the values must not outvote the forms that have them.
            boolean valueless = parts.size() > 1 && holes.keySet().stream().allMatch(String::isEmpty);
            return Causes.of(signature, shown, "", shown, known.tone(), valueless ? Phrase.EMPTY : wording);
        }
        String withValues = named.toString();
        if (holes.containsKey("format") && subject.charAt(0) == '%') {
            // A date format is the tool's, not a run's, so it need not wait to recur.
            return Causes.of(
                    signature, withValues, subject.toString(), withValues, known.tone(), Phrase.of(withValues));
        }
        return Causes.of(signature, shown, subject.toString(), withValues, known.tone(), wording);
    }

    private static Phrase phrase(List<String> parts, Map<String, String> holes, String message) {
        Wording wording = new Wording(Wording.MAX_CHARS).words(parts.get(0));
        for (int i = 1; i < parts.size(); i += 2) {
            String hole = parts.get(i);
            wording.value(written(hole, value(hole, holes, message)), '<' + hole + '>')
                    .words(parts.get(i + 1));
        }
        return wording.phrase();
    }

    private static String written(String hole, String value) {
        return value.isEmpty() || UNQUOTED_HOLES.contains(hole) ? value : Subjects.quoted(value);
    }

    /** The first word of a sentence. Few programs are capitalised, and those are not everyday words. */
    static boolean isProse(String command) {
        Vocabulary.Word first = Vocabulary.at(command, 0);
        return Chars.isUpper(Chars.at(command, 0))
                && !Chars.isUpper(Chars.at(command, 1))
                && !Chars.isAnyOf(Chars.at(command, Chars.skipLetters(command, 0)), "-_./=")
                && (first.is(Role.COMMON) || first.is(Role.OPENER));
    }

    private static String value(String hole, Map<String, String> holes, String message) {
        if (hole.equals("program")) {
            String program = message.substring(0, Chars.until(message, ':', 0));
            return Subjects.name(program.substring(program.lastIndexOf('/') + 1));
        }
        String value = holes.getOrDefault(hole, "");
        return switch (hole) {
            case "format" -> Subjects.format(value);
            case "limit", "list" -> OwnData.isOwnList(value) ? "" : Choices.shortened(value);
            case "option" -> Subjects.option(value);
            case "column", "table" -> Subjects.column(value);
            // In "open failed: No such file or directory", no path stands where one usually does.
            case "path" -> Vocabulary.find(value, 0, value.length()).is(Role.TROUBLE) ? "" : Subjects.name(value);
            default -> Subjects.name(value);
        };
    }

    /** An exception type or vendor code that the wording does not imply still tells causes apart. */
    private static String withTypeAndCode(KnownMessage known, String message, List<Token> tokens) {
        String wording = known.wording();
        Token type = leadingType(message, tokens);
        String name = type.isEdge() ? "" : message.substring(type.shownStart(message), type.end);
        if (!name.isEmpty() && !known.type().equals(name) && !wording.startsWith(name + ':')) {
            int colon = wording.indexOf(": ");
            wording = name + ": " + (Words.isType(wording, 0, colon) ? wording.substring(colon + 2) : wording);
        }
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).kind == Kind.CODE && !Token.at(tokens, i - 1).is("errno")) {
                return wording + " (" + tokens.get(i).text(message) + ')';
            }
        }
        return wording;
    }
}
