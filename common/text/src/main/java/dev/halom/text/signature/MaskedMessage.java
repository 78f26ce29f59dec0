package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.text.signature.Token.Kind;
import java.util.List;

/**
 * Writes the cause of a message from its tokens. The signature is its words alone, so it does not matter whether a
 * value was a number, a placeholder, a list of any length, or left out.
 */
final class MaskedMessage {
    private static final String NAME_MASK = "<name>";
    private static final String EXPECTED_MASK = "<expected>";

    private MaskedMessage() {}

    static Cause of(String message, List<Token> tokens) {
        int slot = subjectSlot(tokens);
        StringBuilder out = new StringBuilder(message.length() + 16);
        String subject = "";
        int maskStart = 0;
        int maskEnd = 0;
        int copied = 0;
        int i = 0;
        while (i < tokens.size()) {
            Token token = tokens.get(i);
            int last = token.varies() ? lastOfValue(message, tokens, i) : i;
            if (token.varies() || token.kind == Kind.TYPE) {
                out.append(message.substring(copied, token.start));
                copied = token.varies() ? tokens.get(last).end : token.shownStart(message);
            }
            if (i == slot) {
                maskStart = out.length();
                boolean expected = isExpected(tokens, i);
                String value = message.substring(token.start, copied);
                subject = expected
                        ? Subjects.format(value)
                        : OwnData.namesPrivateRecord(tokens, i) ? "" : Subjects.name(value);
                maskEnd = out.append(expected ? EXPECTED_MASK : token.kind == Kind.PATH ? token.kind.mask : NAME_MASK)
                        .length();
            } else {
                out.append(token.kind.mask);
            }
            slot = slot > i && slot <= last ? -1 : slot;
            i = last + 1;
        }
        out.append(message.substring(copied));
        String masked = out.toString();
        String named = subject.isEmpty()
                ? masked
                : out.replace(maskStart, maskEnd, Subjects.quoted(subject)).toString();
        String signature = signature(message, restatesTimeout(message, tokens) ? tokens.subList(0, 1) : tokens);
        if (signature.isEmpty()) {
            return Causes.unexplained(Chars.lower(masked));
        }
        Cause cause = Causes.of(
                signature, masked, subject, named, Tones.of(message, tokens, slot >= 0), Wording.of(message, tokens));
        String endpoint = Endpoints.of(message, tokens);
        return endpoint.isEmpty() ? cause : Causes.about(cause, endpoint, masked + " (" + endpoint + ')');
    }

    /** "TimeoutError: Timed out after 30 seconds" says no more than its type. */
    private static boolean restatesTimeout(String message, List<Token> tokens) {
        Token type = Token.at(tokens, 0);
        if (type.kind != Kind.TYPE || !Token.at(tokens, 1).is("timed")) {
            return false;
        }
        for (Token token : tokens.subList(2, tokens.size())) {
            if (token.kind != Kind.NUMBER && !token.is("out") && !token.is("after") && !token.is(Role.UNIT)) {
                return false;
            }
        }
        return type.text(message).contains("Timeout");
    }

    static String signature(String message, List<Token> tokens) {
        char[] out = new char[message.length() + tokens.size()];
        int length = 0;
        boolean counted = false;
        for (Token token : tokens) {
            if (!token.varies() && token.kind != Kind.ASIDE) {
                // "1 seat" and "2 seats" are one message.
                boolean plural = counted
                        && token.length() > 3
                        && message.charAt(token.end - 1) == 's'
                        && !token.is(Role.COMMON)
                        && message.charAt(token.end - 2) != 's';
                int end = plural ? token.end - 1 : token.end;
                for (int i = token.shownStart(message); i < end; i++) {
                    out[length++] = Chars.lower(message.charAt(i));
                }
                out[length++] = ' ';
            }
            counted = token.kind == Kind.NUMBER || token.kind == Kind.ID;
        }
        return new String(out, 0, Math.max(0, length - 1));
    }

    /** The one value that may be named. Its place is chosen by the words around it, never by the value itself. */
    private static int subjectSlot(List<Token> tokens) {
        int name = -1;
        int path = -1;
        for (int i = 0; i < tokens.size(); i++) {
            Kind kind = tokens.get(i).kind;
            if (isExpected(tokens, i)) {
                return i;
            }
            if (name < 0 && (kind == Kind.QUOTED || kind == Kind.NAME) && !isData(tokens, i)) {
                name = i;
            } else if (path < 0 && kind == Kind.PATH) {
                path = i;
            }
        }
        return name >= 0 ? name : path;
    }

    private static boolean isData(List<Token> tokens, int index) {
        Token previous = Token.at(tokens, index - 1);
        return (previous.is(Role.DATA) && !previous.is("name"))
                || previous.kind == Kind.NUMBER
                || (previous.is("found") && Token.at(tokens, index - 3).is(Role.DATA));
    }

    private static boolean isExpected(List<Token> tokens, int index) {
        Kind kind = tokens.get(index).kind;
        return (kind == Kind.QUOTED || kind == Kind.LIST) && listsAllowed(tokens, index);
    }

    /** Whether the words before the value say that it is what the tool accepts. */
    static boolean listsAllowed(List<Token> tokens, int index) {
        Token previous = Token.at(tokens, index - 1);
        Token lead = Token.at(tokens, index - 2);
        boolean rejected = lead.is(Role.REJECTS) || Token.at(tokens, index - 3).is(Role.REJECTS);
        return (previous.is(Role.EXPECTS) && !(previous.is("format") && rejected))
                || (previous.is("of") && lead.is("one"));
    }

    /** A list, a date or a formula takes one mask. */
    static int lastOfValue(String message, List<Token> tokens, int first) {
        int last = first;
        for (int i = first + 1; i < tokens.size(); i++) {
            Token next = tokens.get(i);
            boolean joins = next.is("or") || (next.is("and") && last > first);
            if (joins && Token.at(tokens, i + 1).kind == Kind.QUOTED && tokens.get(last).kind == Kind.QUOTED) {
                continue;
            }
            boolean letter = next.kind == Kind.ASIDE && next.length() == 1 && !next.is("a") && !next.is(Role.UNIT);
            if (!(next.varies() || letter) || !isSeparator(message, tokens.get(i - 1).end, next.start)) {
                break;
            }
            last = i;
        }
        return last;
    }

    private static boolean isSeparator(String message, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!Chars.isAnyOf(message.charAt(i), " ,+-*/.@|")) {
                return false;
            }
        }
        return true;
    }
}
