package dev.halom.common.signature;

import dev.halom.common.signature.Token.Kind;

/** Tells by its characters alone whether an unbroken run of text is a word, or an id, number, path or the like. */
final class Shapes {
    private static final String[] PLACEHOLDERS = {
        "<IP>",
        "<EMAIL>",
        "<PHONE>",
        "<CARD>",
        "<IBAN>",
        "<NATIONAL_ID>",
        "<SECRET>",
        "<PERSON>",
        "<ADDRESS>",
        "<REDACTED>"
    };
    private static final String[] TYPE_ENDINGS = {"Error", "Exception", "Fault", "Interrupt", "Violation"};
    private static final String JOINERS = "_-./\\@#$%+~*^";
    private static final int MIN_ID_DIGITS = 5;
    private static final int MIN_HEX_WORD_CHARS = 8;
    /** From here on, scripts do not mix with Latin letters or digits in one word. */
    private static final char FIRST_NON_LATIN = 0x370;

    private final String text;
    private final int start;
    private int end;
    private int digits;
    private int letters;
    private int dots;
    private int slashes;
    private int colons;
    private int dashes;
    private boolean symbol;
    private boolean atSign;
    private boolean placeholder;

    private Shapes(String text, int start) {
        this.text = text;
        this.start = start;
    }

    static boolean startsRun(String text, int index) {
        char c = text.charAt(index);
        if (Character.isDigit(c) || c == '<' || c == '_') {
            return true;
        }
        char next = Text.at(text, index + 1);
        if (c == '.' || c == '-') {
            char before = Text.at(text, index - 1);
            if (Text.isLetter(before) || Text.isQuote(before) || before == ')') {
                return false;
            }
        }
        boolean opens = Text.isAnyOf(c, "-./\\@#$+~%") || isCurrency(c);
        return opens
                && (Text.isLetterOrDigit(next)
                        || Text.isAnyOf(next, "/\\_<")
                        || (c != '.' && next == '.')
                        || (next == c && !Text.isAnyOf(Text.at(text, index + 2), " -.#")));
    }

    static Token run(String text, int start) {
        Shapes run = new Shapes(text, start);
        run.scan();
        if (run.isOnlyLetters()) {
            return word(text, start, run.end);
        }
        Vocabulary.Word word = Vocabulary.find(text, start, run.end);
        boolean known = !word.text.isEmpty();
        return new Token(known ? Kind.WORD : run.kind(), start, run.end, word);
    }

    /** A run of letters only. */
    static Token word(String text, int start, int end) {
        Vocabulary.Word word = Vocabulary.find(text, start, end);
        Kind kind = Kind.WORD;
        if (isType(text, start, end) || word.is(Role.SLIP)) {
            kind = Kind.TYPE;
        } else if (end - start == 1 && text.charAt(start) < 128) {
            kind = Kind.ASIDE;
        } else if (isHex(text, start, end)) {
            kind = Kind.ID;
        }
        return new Token(kind, start, end, word);
    }

    /** Whether the text is named as exceptions are, with or without a package. */
    static boolean isType(String text, int start, int end) {
        if (end - start < 7 || !Text.isAnyOf(text.charAt(end - 1), "rnt")) {
            return false;
        }
        for (String ending : TYPE_ENDINGS) {
            if (end - start > ending.length() && text.startsWith(ending, end - ending.length())) {
                return true;
            }
        }
        return false;
    }

    /** The index after the redaction placeholder that starts at the index, or -1. */
    static int placeholderEnd(String text, int index) {
        for (String placeholder : PLACEHOLDERS) {
            if (text.startsWith(placeholder, index)) {
                return index + placeholder.length();
            }
        }
        return -1;
    }

    private void scan() {
        boolean foreign = isForeign(text.charAt(start));
        int i = start;
        end = start + 1;
        while (i < text.length()) {
            char c = text.charAt(i);
            int placeholderEnd = c == '<' ? placeholderEnd(text, i) : -1;
            if (placeholderEnd > 0 || Text.isLetterOrDigit(c) || (c > 127 && isMarkOrDigit(c))) {
                if (foreign != isForeign(c) && slashes + dots == 0 && Text.at(text, i - 1) != '_') {
                    break;
                }
                count(c);
                i = Math.max(i + 1, placeholderEnd);
                end = i;
            } else if (c == ':' && text.startsWith("//", i + 1)) {
                scanUrl(i);
                break;
            } else if (joins(c, i)) {
                i++;
                end = c == '/' || c == '_' || c == '%' ? i : end;
                countJoiner(c, i);
            } else {
                break;
            }
        }
    }

    private void count(char c) {
        if (c == '<') {
            placeholder = true;
        } else if (Character.isDigit(c)) {
            digits++;
        } else {
            letters++;
        }
    }

    /** Punctuation that ends a sentence is no part of the run, so it counts only before more of the run. */
    private void countJoiner(char c, int next) {
        if (c == '/' || c == '\\') {
            slashes++;
        } else if (Text.isLetterOrDigit(Text.at(text, next)) || Text.isAnyOf(Text.at(text, next), "<_")) {
            dots += c == '.' ? 1 : 0;
            colons += c == ':' ? 1 : 0;
            dashes += c == '-' ? 1 : 0;
            atSign |= c == '@';
            symbol |= c == '*' || c == '^' || c == '+';
        }
    }

    private boolean joins(char c, int index) {
        if (c == ' ') {
            return false;
        }
        char before = Text.at(text, index - 1);
        char next = Text.at(text, index + 1);
        if (c == ':') {
            boolean numeric = Text.isDigit(next) || next == ':' || next == '<';
            return next == '\\'
                    || isHexPair(index)
                    || (numeric && (digits + dots + colons > 0 || placeholder))
                    || (Text.isLetter(next) && (colons > 0 || before == ':'));
        }
        if (c == '.' && next == '.' && Text.isLetter(before)) {
            return false;
        }
        if (c == ',') {
            return Text.isDigit(before) && Text.isDigit(next);
        }
        if (Text.isQuote(c)) {
            // A contraction, or a Hebrew abbreviation, whose mark stands before its last letter.
            return Text.isLetter(before)
                    && Text.isLetter(next)
                    && (!isForeign(before) || c == '\'' || !Text.isLetter(Text.at(text, index + 2)));
        }
        return JOINERS.indexOf(c) >= 0 || isCurrency(c) || (slashes > 0 && (c == '?' || c == '=' || c == '&'));
    }

    private boolean isHexPair(int colon) {
        return colon - start == 2 && Text.at(text, colon + 3) == ':';
    }

    private void scanUrl(int from) {
        int i = from;
        while (i < text.length() && text.charAt(i) != ' ' && !Text.isQuote(text.charAt(i))) {
            i++;
        }
        while (i > from + 1 && Text.isAnyOf(text.charAt(i - 1), ".,;:)]")) {
            i--;
        }
        end = i;
        slashes = -1;
    }

    private boolean isOnlyLetters() {
        return letters == end - start;
    }

    private Kind kind() {
        if (slashes < 0) {
            return Kind.URL;
        }
        if (placeholder && letters == 0 && text.charAt(start) != '#') {
            return placeholderKind();
        }
        if (letters == 0 && digits > 0) {
            return numberKind();
        }
        if (slashes > 0) {
            return isWordPair() ? Kind.WORD : Kind.PATH;
        }
        if (atSign && dots > 0) {
            return Kind.EMAIL;
        }
        if (isType(text, start, end) && !placeholder) {
            return Kind.TYPE;
        }
        if (digits > 0 || placeholder) {
            return mixedKind();
        }
        if (symbol || atSign || letters == 0 || Text.isAnyOf(text.charAt(start), "#$")) {
            return Kind.VALUE;
        }
        return dots == 0 ? Kind.WORD : dottedKind();
    }

    private Kind placeholderKind() {
        int open = text.indexOf('<', start);
        if (text.startsWith("<IP>", open) || text.startsWith("<ADDRESS>", open)) {
            return Kind.ADDRESS;
        }
        if (text.startsWith("<EMAIL>", open)) {
            return Kind.EMAIL;
        }
        boolean number = !text.startsWith("<PERSON>", open) && !Text.isAnyOf(text.charAt(open + 1), "SR");
        return number ? Kind.ID : Kind.VALUE;
    }

    private Kind numberKind() {
        if (dots == 3) {
            return Kind.ADDRESS;
        }
        if (colons > 0 || slashes == 2 || (dashes == 2 && digits == 8)) {
            return Kind.TIME;
        }
        boolean id = text.charAt(start) == '#' || (digits >= MIN_ID_DIGITS && end - start == digits + dashes);
        return id ? Kind.ID : Kind.NUMBER;
    }

    private Kind mixedKind() {
        int afterDigits = Text.skipDigits(text, start);
        if (afterDigits == start + 4 && dashes >= 2 && letters <= 2) {
            return Kind.TIME;
        }
        if (afterDigits > start && Vocabulary.find(text, end - letters, end).is(Role.UNIT)) {
            return Kind.NUMBER;
        }
        return dots > 0 && colons > 0 ? Kind.ADDRESS : Kind.ID;
    }

    /** {@code read/write}, not {@code src/main}. */
    private boolean isWordPair() {
        int slash = Text.skipLetters(text, start);
        return letters == end - start - 1
                && slash > start
                && slash < end - 1
                && (letters == 2 || Vocabulary.find(text, start, slash).is(Role.COMMON));
    }

    /** A call, a logger's name, an abbreviation and an API's host belong to the message. Other dotted names vary. */
    private Kind dottedKind() {
        if (Text.at(text, end) == '(' || letters <= dots + 1 || (dots > 1 && Text.has(text, start, "api."))) {
            return Kind.WORD;
        }
        Vocabulary.Word last = Vocabulary.find(text, text.lastIndexOf('.', end - 1) + 1, end);
        if (last.is(Role.DOMAIN) || last.is(Role.EXTENSION)) {
            return last.is(Role.DOMAIN) ? Kind.ADDRESS : Kind.PATH;
        }
        return start == 0 && Text.at(text, end) == ':' ? Kind.WORD : Kind.NAME;
    }

    private static boolean isHex(String text, int start, int end) {
        if (end - start < MIN_HEX_WORD_CHARS) {
            return false;
        }
        for (int i = start; i < end; i++) {
            if (Text.lower(text.charAt(i)) > 'f') {
                return false;
            }
        }
        return true;
    }

    private static boolean isForeign(char c) {
        return c >= FIRST_NON_LATIN && !Character.isDigit(c) && !isCurrency(c);
    }

    private static boolean isCurrency(char c) {
        return c > 127 && Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static boolean isMarkOrDigit(char c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK || Character.isDigit(c);
    }
}
