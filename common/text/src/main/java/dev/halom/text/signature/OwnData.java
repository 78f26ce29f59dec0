package dev.halom.text.signature;

import dev.halom.text.redaction.HomePaths;
import dev.halom.text.signature.Token.Kind;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells which values are private or one run's own: personal data, home paths, ids, dates and amounts. These never
 * show. Any other value shows once enough runs share it.
 */
final class OwnData {
    private static final int CUE_REACH = 6;
    private static final int MIN_ID_DIGITS = 5;
    private static final int MIN_SERIAL_DIGITS = 3;
    private static final int MIN_CLASS_CHANGES = 3;

    private static final Pattern TEMPORARY =
            Pattern.compile("(?i)(?<![\\w.])(?:/private|/var)?/tmp/|/var/folders/|\\\\temp\\\\");
    private static final Pattern DATE_OR_EMAIL = Pattern.compile(
            "\\b(?:\\d{4}[-/.]\\d\\d[-/.]\\d\\d|\\d\\d?/\\d\\d?/\\d{2,4}|\\d\\d?:\\d\\d\\b)|\\w@[\\w-]{1,63}\\.[a-z]{2}|#[A-Z]?\\d");
    /** A release's date at the end of a name, as models have. */
    private static final Pattern RELEASE = Pattern.compile("(?<=[a-z\\d])[-@]20\\d\\d-?\\d\\d-?\\d\\d(?![\\w.])");

    private static final Pattern SETTINGS_FILE = Pattern.compile("[/\\\\]\\.[a-z][\\w./\\\\-]{1,60}");

    private OwnData() {}

    /** Whether the words around the value, or its own shape, make it a run's own. */
    static boolean isOwn(String message, List<Token> tokens, int index) {
        Token token = tokens.get(index);
        String text = token.text(message);
        if (token.kind == Kind.EMAIL || holdsPlaceholder(text)) {
            return true;
        }
        if (token.kind == Kind.TIME) {
            // Opening hours and an API's version are rules. A date after "before" is more often the run's.
            boolean version = Chars.lower(message).contains("version");
            return !version && !(text.length() <= "00:00".length() && isLimit(message, tokens, index));
        }
        if (isNumber(token, text)) {
            return !isLimit(message, tokens, index) && isIdOrAmount(message, tokens, index);
        }
        boolean dump = text.startsWith("{") && text.contains(":") && !isLimit(message, tokens, index);
        return dump
                || isOwn(text)
                || (namesPrivateRecord(tokens, index) && text.chars().anyMatch(Character::isLetterOrDigit));
    }

    /** Whether the text's shape alone makes it a run's own. */
    static boolean isOwn(String text) {
        if (holdsPlaceholder(text) || isPrivatePath(text) || text.contains("user/")) {
            return true;
        }
        String undated = text.contains("20") ? RELEASE.matcher(text).replaceAll("") : text;
        boolean digit = false;
        for (int i = 0; i < undated.length(); i++) {
            digit |= Character.isDigit(undated.charAt(i));
            if (TokenShapes.isCurrency(undated.charAt(i))
                    || (undated.charAt(i) == '$' && Chars.isDigit(Chars.at(undated, i + 1)))) {
                return true;
            }
        }
        return holdsId(undated)
                || ((digit || undated.contains("@"))
                        && DATE_OR_EMAIL.matcher(undated).find());
    }

    /** In a list of allowed values a bare number is a choice, however long. */
    static boolean isOwnList(String list) {
        return isOwn(list.replaceAll("(?<![\\w#$.:/-])\\d{1,6}(?![\\w/:-])", "0"));
    }

    static boolean isPrivatePath(String text) {
        return (text.contains("/") || text.contains("\\"))
                && (HomePaths.endOfHome(text) >= 0 || TEMPORARY.matcher(text).find());
    }

    /** What may show of a run's own value: a tool's settings under any home, as {@code ~/.aws/config}. Else empty. */
    static String sharedPart(String value) {
        String path = Subjects.unquoted(value);
        int home = HomePaths.endOfHome(path);
        String below = home < 0 ? "" : path.substring(home);
        return home >= 0 && SETTINGS_FILE.matcher(below).matches() && !holdsId(below) ? '~' + below : "";
    }

    static boolean isAboutPrivateRecord(String message) {
        return Tokenizer.scan(message).stream().anyMatch(token -> token.is(Role.PRIVATE));
    }

    static boolean isNumber(Token token, String text) {
        return token.kind == Kind.NUMBER || (token.kind == Kind.ID && Chars.skipDigits(text, 0) == text.length());
    }

    /** "Customer 'x'", "user with name 'x'", "user not found: x". */
    static boolean namesPrivateRecord(List<Token> tokens, int index) {
        int noun = index - 1;
        while (noun > index - CUE_REACH
                && (Token.at(tokens, noun).is(Role.LINKS) || Token.at(tokens, noun).kind == Kind.VALUE)) {
            noun--;
        }
        return Token.at(tokens, noun).is(Role.PRIVATE)
                && !Token.at(tokens, noun - 1).is("unexpected");
    }

    /** "Maximum refund is $500" and "at most 250" are limits. "Exceeds the balance of $120" is not. */
    static boolean isLimit(String message, List<Token> tokens, int index) {
        Token token = tokens.get(index);
        Token next = Token.at(tokens, index + 1);
        if (next.is(Role.LIMIT)
                && token.adjoins(message, next)
                && !Token.at(tokens, index + 2).varies()) {
            return true;
        }
        if (followsComparison(message, token)) {
            return true;
        }
        boolean ownNoun = false;
        for (int i = index - 1; i >= Math.max(0, index - CUE_REACH); i--) {
            Token word = tokens.get(i);
            boolean range = word.varies()
                    && (tokens.get(i + 1).is("and") || tokens.get(i + 1).is("to") || i == index - 1);
            if ((word.varies() && !range) || Chars.isAnyOf(word.following(message), ",;.") || word.is("got")) {
                return false;
            }
            if (word.is(Role.LIMIT) || Chars.has(message, word.start, "max_") || (word.is(Role.BOUND) && !ownNoun)) {
                return true;
            }
            if (word.is(Role.PRIVATE) && i == index - 1) {
                return false;
            }
            ownNoun |= word.is(Role.MONEY) || (word.is(Role.ENTITY) && !word.is(Role.MEASURE));
        }
        return false;
    }

    private static boolean followsComparison(String message, Token token) {
        int end = Chars.at(message, token.start - 1) == ' ' ? token.start - 1 : token.start;
        return message.startsWith("<=", end - 2) || message.startsWith(">=", end - 2);
    }

    private static boolean isIdOrAmount(String message, List<Token> tokens, int index) {
        Token number = tokens.get(index);
        Token previous = Token.at(tokens, index - 1);
        Token next = Token.at(tokens, index + 1);
        String text = number.text(message);
        boolean version = text.indexOf('.') < text.lastIndexOf('.');
        if (version
                || previous.is(Role.MEASURE)
                || (previous.kind == Kind.ADDRESS && previous.end + 1 == number.start)) {
            return false;
        }
        if (previous.is(Role.ENTITY) || previous.is(Role.PRIVATE) || next.is(Role.MONEY)) {
            return true;
        }
        if (next.is(Role.UNIT) || Chars.isLetter(text.charAt(text.length() - 1))) {
            return false;
        }
        boolean money = text.charAt(0) == '$'
                || text.chars().anyMatch(c -> TokenShapes.isCurrency((char) c))
                || tokens.stream().anyMatch(token -> token.is(Role.MONEY));
        boolean counts =
                number.adjoins(message, next) && !next.is(Role.COMMON) && Chars.at(message, next.end - 1) == 's';
        // Where the message is about a limit, a long number is a size. Elsewhere it is more often an id.
        boolean sized = counts
                || text.endsWith("000")
                || tokens.stream()
                        .anyMatch(token ->
                                token.is(Role.LIMIT) || token.is(Role.BOUND) || token.is("too") || token.is("must"));
        return money || (number.kind == Kind.ID && !sized);
    }

    private static boolean holdsPlaceholder(String text) {
        for (int open = text.indexOf('<'); open >= 0; open = text.indexOf('<', open + 1)) {
            if (Placeholder.end(text, open) > 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsId(String text) {
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (Chars.isLetterOrDigit(Chars.at(text, end))) {
                end++;
            }
            if (end > start && isId(text, start, end)) {
                return true;
            }
            start = end + 1;
        }
        return false;
    }

    /** {@code h5py}, {@code cu118} and {@code 4o} are parts of names; {@code _12}, {@code B12} and {@code a3f9} are ids. */
    private static boolean isId(String text, int start, int end) {
        int digits = 0;
        int run = 0;
        int longestRun = 0;
        int changes = 0;
        for (int i = start; i < end; i++) {
            boolean digit = Chars.isDigit(text.charAt(i));
            changes += i > start && digit != (run > 0) ? 1 : 0;
            run = digit ? run + 1 : 0;
            longestRun = Math.max(longestRun, run);
            digits += digit ? 1 : 0;
        }
        if (digits == 0) {
            return Words.isRandom(text, start, end);
        }
        char before = Chars.at(text, start - 1);
        int wordStart = Chars.isAnyOf(before, "_-") ? Chars.skipLettersBack(text, start - 1) : start;
        if (Vocabulary.find(text, wordStart, end).is(Role.TECHNICAL)
                || text.startsWith("x86_64", start - "x86_".length())) {
            return false;
        }
        boolean serial =
                digits == end - start && wordStart < start - 1 && (before == '_' || digits >= MIN_SERIAL_DIGITS);
        boolean lettered = digits > 1 && Chars.isUpper(text.charAt(start)) && !Chars.isLower(Chars.at(text, start + 1));
        return serial || lettered || longestRun >= MIN_ID_DIGITS || changes >= MIN_CLASS_CHANGES;
    }
}
