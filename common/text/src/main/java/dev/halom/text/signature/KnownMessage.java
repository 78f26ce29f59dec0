package dev.halom.text.signature;

import dev.halom.formats.event.Cause.Tone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a language, shell or database words a cause. {@code messages.txt} lists them and explains the
 * notation.
 *
 * @param rank its place in the file; the first match wins
 * @param parts literal text at even indexes, and between them the names of holes, empty for text to skip
 * @param type the exception type that says no more than the wording, or empty. Any other stays in the signature
 * @param detail words that follow the wording for an agent, where the message has their values; or empty
 */
record KnownMessage(
        int rank,
        List<String> parts,
        boolean atStart,
        boolean atEnd,
        Tone tone,
        String type,
        String wording,
        String detail) {

    static List<KnownMessage> load() {
        List<KnownMessage> messages = new ArrayList<>();
        String[] heading = {};
        for (String line : Chars.resource("messages.txt")) {
            if (line.startsWith(" ")) {
                String pattern = line.strip();
                boolean atStart = pattern.startsWith("^");
                boolean atEnd = pattern.endsWith("$");
                List<String> parts = parts(pattern.substring(atStart ? 1 : 0, pattern.length() - (atEnd ? 1 : 0)));
                Tone tone = Tone.valueOf(heading[0].strip());
                messages.add(new KnownMessage(
                        messages.size(),
                        parts,
                        atStart,
                        atEnd,
                        tone,
                        heading[1].strip(),
                        heading[2].strip(),
                        heading.length > 3 ? heading[3].strip() : ""));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                heading = line.split("\\|");
            }
        }
        return messages;
    }

    /** Splits text at its holes. */
    static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', from)) {
            int close = text.indexOf('}', open);
            parts.add(text.substring(from, open));
            parts.add(text.substring(open + 1, close));
            from = close + 1;
        }
        parts.add(text.substring(from));
        return parts;
    }

    /** The longest whole word of the pattern. Only messages that have it are tried. */
    String keyword() {
        String longest = "";
        for (int i = 0; i < parts.size(); i += 2) {
            for (String word : parts.get(i).split(" ")) {
                int start = word.startsWith("(") || word.startsWith("[") ? 1 : 0;
                int end = Chars.skipLetters(word, start);
                if (end - start >= Math.max(1, longest.length())
                        && (end == word.length() || Chars.isAnyOf(word.charAt(end), ":,;()]"))) {
                    longest = word.substring(start, end);
                }
            }
        }
        return longest;
    }

    /** What stands in each hole, or null if this is another message. {@code start} is the index after any type. */
    @Nullable
    Map<String, String> match(String message, String lowerCase, int start) {
        Map<String, String> holes = new HashMap<>();
        int position = start;
        for (int i = 0; i < parts.size(); i += 2) {
            String literal = parts.get(i);
            boolean last = i == parts.size() - 1;
            if (literal.isEmpty()) {
                if (last) {
                    String hole = parts.get(i - 1);
                    boolean rest = hole.equals("limit") || hole.equals("list");
                    holes.put(hole, rest ? restOfSentence(message, position) : valueAfter(message, position));
                }
                continue;
            }
            int found = last && atEnd ? lowerCase.length() - literal.length() : lowerCase.indexOf(literal, position);
            if (found < position || !lowerCase.startsWith(literal, found) || (i == 0 && atStart && found != start)) {
                return null;
            }
            if (i > 0) {
                boolean leading = i == 2 && parts.get(0).isEmpty();
                holes.put(parts.get(i - 1), leading ? valueBefore(message, found) : message.substring(position, found));
            }
            position = found + literal.length();
        }
        return holes;
    }

    private static String restOfSentence(String message, int start) {
        int end = message.indexOf(". ", start);
        return message.substring(start, end < 0 ? message.length() : end);
    }

    private static String valueAfter(String message, int start) {
        int close = Chars.isQuote(Chars.at(message, start)) ? Tokenizer.closingQuote(message, start) : -1;
        return message.substring(start, close < 0 ? Chars.until(message, ' ', start) : close + 1);
    }

    private static String valueBefore(String message, int end) {
        char last = Chars.at(message, end - 1);
        int open = Chars.isQuote(last) ? message.lastIndexOf(last, end - 2) : -1;
        return message.substring(open >= 0 ? open : message.lastIndexOf(' ', end - 1) + 1, end);
    }
}
