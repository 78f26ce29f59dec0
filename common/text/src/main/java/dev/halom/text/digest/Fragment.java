package dev.halom.text.digest;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A sentence, a line or a few fields: the unit that a digest keeps or leaves out.
 *
 * @param under the name of the field that holds it, or empty
 * @param separator what joins it to the next fragment
 * @param plainField whether it is one of a record's own simple fields, such as its status
 * @param words in lower case. A date, a time or an amount is one word
 */
record Fragment(String under, String text, String separator, boolean plainField, List<String> words) {
    private static final int MAX_NUMBERS_JOINED = 4;

    Fragment(String under, String text, String separator, boolean plainField) {
        this(under, text, separator, plainField, wordsOf(text));
    }

    /** Not a pattern, since all of a transcript comes through here. */
    static List<String> wordsOf(String cased) {
        String text = cased.toLowerCase(Locale.ROOT);
        List<String> words = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = skip(text, start, true);
            if (end == start) {
                start += Character.charCount(text.codePointAt(start));
                continue;
            }
            for (int joined = 0; joined < MAX_NUMBERS_JOINED && joinsNumber(text, end); joined++) {
                end = skip(text, end + 1, false);
            }
            words.add(text.substring(start, end));
            start = end;
        }
        return words;
    }

    private static boolean joinsNumber(String text, int at) {
        return at + 1 < text.length() && isNumber(text.codePointAt(at + 1)) && "._:/-".indexOf(text.charAt(at)) >= 0;
    }

    private static int skip(String text, int from, boolean lettersToo) {
        int end = from;
        while (end < text.length()) {
            int c = text.codePointAt(end);
            if (!(lettersToo && Character.isLetter(c)) && !isNumber(c)) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private static boolean isNumber(int c) {
        int type = Character.getType(c);
        return type == Character.DECIMAL_DIGIT_NUMBER
                || type == Character.LETTER_NUMBER
                || type == Character.OTHER_NUMBER;
    }

    static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
