package dev.halom.text.digest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.util.Texts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Splits redacted text or JSON into fragments of one line each. Quotes within a text stay as they were. */
final class Fragments {
    private static final int MAX_CHARS = 220;

    /** The best places to cut a long line, in order: between records, between entries, between words. */
    private static final List<String> CUTS = List.of("}, ", "', ", ". ", "; ", ", ", " ", ",", ">");

    private static final Pattern READS_AS_OTHER_TYPE =
            Pattern.compile("|-?\\d{1,6}(?:\\.\\d+)?|true|false|null|[\\[{].*");

    private final List<Fragment> fragments = new ArrayList<>();
    private final boolean showsTypes;

    private Fragments(boolean showsTypes) {
        this.showsTypes = showsTypes;
    }

    /** By sentences. */
    static List<Fragment> ofProse(String text) {
        Fragments all = new Fragments(false);
        text.lines().forEach(line -> all.addSentences(oneLine(line.replace("**", ""))));
        return all.fragments;
    }

    private void addSentences(String line) {
        int start = 0;
        for (int space = line.indexOf(' ', 2); space >= 0; space = line.indexOf(' ', space + 1)) {
            if (endsSentence(line, space - 1)
                    && Character.getType(line.codePointAt(space + 1)) == Character.UPPERCASE_LETTER) {
                add("", line.substring(start, space), " ");
                start = space + 1;
            }
        }
        add("", line.substring(start), " ");
    }

    /** One letter or digit before the mark is an initial, or the number of a list's entry. */
    private static boolean endsSentence(String line, int mark) {
        char c = line.charAt(mark);
        if (c != '.' && c != '?' && c != '!') {
            return false;
        }
        char last = line.charAt(mark - 1);
        char before = mark > 1 ? line.charAt(mark - 2) : ' ';
        return ")'\"".indexOf(last) >= 0
                || (Character.isLetter(last) && Character.isLetter(before))
                || (Character.isDigit(last) && Character.isDigit(before));
    }

    /** By lines, whose ends are marked, since they matter in code. */
    static List<Fragment> ofLines(String text) {
        Fragments all = new Fragments(false);
        all.addLines("", text, Digests.LINE_END);
        return all.fragments;
    }

    /** @param showsTypes whether to quote a string that would otherwise read as a number, a list or the like */
    static List<Fragment> ofJson(JsonNode value, boolean showsTypes) {
        Fragments all = new Fragments(showsTypes);
        StringBuilder whole = new StringBuilder();
        all.compact(value, whole);
        if (value.isObject() && !value.isEmpty() && whole.length() <= MAX_CHARS / 2) {
            return List.of(new Fragment("", whole.substring(1, whole.length() - 1), "", true));
        }
        all.addJson("", value, true);
        return all.fragments;
    }

    static String oneLine(String text) {
        char[] line = text.toCharArray();
        int length = 0;
        for (char c : line) {
            if (c != ' ' && !Character.isISOControl(c) && c != '\u2028' && c != '\u2029') {
                line[length++] = c;
            } else if (length > 0 && line[length - 1] != ' ') {
                line[length++] = ' ';
            }
        }
        return new String(line, 0, length).strip();
    }

    private void addJson(String under, JsonNode value, boolean top) {
        if (value.isValueNode()) {
            addLines(under, value.asText(), ",");
        } else if (value.isArray()) {
            value.forEach(element -> addEntry(under, "", element, false));
        } else {
            value.properties().forEach(field -> addEntry(under, oneLine(field.getKey()), field.getValue(), top));
        }
    }

    /** A small record stays whole, so that a value is seen with the fields beside it. */
    private void addEntry(String under, String name, JsonNode value, boolean top) {
        boolean keyedById = value.isObject()
                && value.valueStream()
                        .anyMatch(each -> each.isTextual() && each.asText().equals(name));
        StringBuilder text = new StringBuilder(name.isEmpty() || keyedById ? "" : name + ':');
        compact(value, text);
        if (text.length() <= MAX_CHARS) {
            fragments.add(new Fragment(under, text.toString(), ",", top && value.isValueNode()));
        } else {
            addJson(name.isEmpty() ? under : Texts.shorten(name, MAX_CHARS), value, false);
        }
    }

    /** Stops once it is too long to be a fragment. */
    private void compact(JsonNode value, StringBuilder text) {
        if (value.isValueNode()) {
            String words = value.asText().length() > 4 * MAX_CHARS
                    ? value.asText()
                    : oneLine(value.asText().strip().replace("\n", Digests.LINE_END));
            boolean quoted = value.isTextual()
                    && showsTypes
                    && READS_AS_OTHER_TYPE.matcher(words).matches();
            text.append(quoted ? '"' + words + '"' : words);
            return;
        }
        text.append(value.isArray() ? '[' : '{');
        Iterator<String> names = value.fieldNames();
        String comma = "";
        for (JsonNode each : value) {
            if (text.length() > MAX_CHARS) {
                return;
            }
            text.append(comma).append(names.hasNext() ? oneLine(names.next()) + ':' : "");
            compact(each, text);
            comma = ",";
        }
        text.append(value.isArray() ? ']' : '}');
    }

    private void addLines(String under, String text, String lastSeparator) {
        List<String> lines = text.lines()
                .map(Fragments::oneLine)
                .filter(line -> !line.isEmpty())
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            add(under, lines.get(i), i == lines.size() - 1 ? lastSeparator : Digests.LINE_END);
        }
    }

    private void add(String under, String line, String separator) {
        int from = 0;
        while (line.length() - from > MAX_CHARS) {
            String piece = head(line.substring(from, from + MAX_CHARS));
            fragments.add(new Fragment(under, piece.stripTrailing(), piece.endsWith(" ") ? " " : "", false));
            from += piece.length();
        }
        if (from < line.length()) {
            fragments.add(new Fragment(under, line.substring(from), separator, false));
        }
    }

    private static String head(String text) {
        for (String cut : CUTS) {
            int at = text.lastIndexOf(cut);
            if (at > MAX_CHARS / 4) {
                return text.substring(0, at + cut.length());
            }
        }
        return Character.isHighSurrogate(text.charAt(text.length() - 1)) ? text.substring(0, text.length() - 1) : text;
    }
}
