package dev.halom.text.digest;

import dev.halom.formats.util.Lists;
import dev.halom.text.transcript.Step.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How much each fragment of a step says, from 0 to 1. A result counts for what the run went on to use of it. */
final class Relevance {
    private static final Pattern COURTESY = Pattern.compile(
            "(?i)\\b(?:thanks?|welcome|let me know|feel free|anything else"
                    + "|(?:happy|glad|here) to (?:help|assist)|apologi[sz]e|appreciate|(?:great|wonderful|nice) (?:day|trip)|certainly)\\b");

    /** Each courtesy has one of these, so most sentences need no search for them. */
    private static final Set<String> COURTEOUS_WORDS = Set.of(
            "thank",
            "thanks",
            "welcome",
            "know",
            "free",
            "else",
            "help",
            "assist",
            "apologise",
            "apologize",
            "appreciate",
            "day",
            "trip",
            "certainly");

    private static final Set<String> REASONS = Set.of(
            "not",
            "no",
            "only",
            "but",
            "however",
            "instead",
            "because",
            "since",
            "unfortunately",
            "cannot",
            "unable",
            "must",
            "all",
            "both",
            "if",
            "policy",
            "confirm",
            "actually");
    private static final Pattern NAME = Pattern.compile("\\p{Ll} ['\"]?\\p{Lu}\\p{Ll}|`\\w");
    private static final int MIN_WORD_CHARS = 4;
    private static final int SHORT_RESULT_CHARS = 160;
    private static final double USUAL_CHARS = 80;

    /** How the run used one word. */
    private static final class Uses {
        /** The last place at which a write had it. */
        int written = -1;

        /** The same for what the agent said or looked up. */
        int mentioned = -1;

        boolean asked;
    }

    private final Map<String, Uses> byWord = new HashMap<>(1_024);

    /** @param lines in the run's order */
    Relevance(List<DigestLine> lines) {
        for (DigestLine line : lines) {
            boolean asks = line.importance == Importance.REQUEST || line.importance == Importance.REPLY;
            boolean writes = line.step instanceof Call call && Importance.writes(call);
            for (Fragment fragment : line.words.fragments) {
                for (String word : fragment.words()) {
                    Uses uses = byWord.computeIfAbsent(word, first -> new Uses());
                    uses.asked |= asks;
                    uses.written = writes ? line.place : uses.written;
                    uses.mentioned = asks || writes ? uses.mentioned : line.place;
                }
            }
        }
    }

    double[] ofWords(DigestLine line) {
        return line.words.fragments.stream()
                .mapToDouble(fragment -> {
                    if (line.step instanceof Call || line.importance == Importance.REQUEST) {
                        return 1;
                    }
                    return line.importance == Importance.PATCH ? ofPatch(fragment) : ofSentence(fragment);
                })
                .toArray();
    }

    double[] ofResult(DigestLine line) {
        List<Fragment> fragments = line.result.fragments;
        if (line.importance == Importance.PATCH) {
            return fragments.stream().mapToDouble(Relevance::ofPatch).toArray();
        }
        if (line.importance == Importance.FAILURE) {
            // An error has its cause at the start or, after a trace, at the end.
            return IntStream.range(0, fragments.size())
                    .mapToDouble(i -> 1 / (1 + Math.min(i + 0.5, fragments.size() - 1 - i) / 8))
                    .toArray();
        }
        if (fragments.isEmpty()) {
            return new double[0];
        }
        Set<String> given = line.words.fragments.stream()
                .flatMap(each -> each.words().stream())
                .collect(Collectors.toSet());
        // Most words were never used again, and are dropped before anything is counted.
        List<Map<String, Double>> uses = new ArrayList<>();
        Map<String, Integer> spread = new HashMap<>();
        for (Fragment fragment : fragments) {
            Map<String, Double> used = new LinkedHashMap<>();
            for (String word : fragment.words()) {
                double use = use(word, line.place);
                if (use > 0 && used.put(word, use) == null) {
                    spread.merge(word, 1, Integer::sum);
                }
            }
            uses.add(used);
        }
        boolean isShort =
                fragments.stream().mapToInt(each -> each.text().length()).sum() <= SHORT_RESULT_CHARS;
        double[] values = new double[fragments.size()];
        for (int i = 0; i < values.length; i++) {
            double use = 0;
            for (Map.Entry<String, Double> used : uses.get(i).entrySet()) {
                String word = used.getKey();
                // A word that is all over the result, such as a field's name, picks out no part of it.
                use += used.getValue() * (given.contains(word) ? 0.5 : 1) / spread.getOrDefault(word, 1);
            }
            Fragment fragment = fragments.get(i);
            use /= Math.sqrt(Math.max(1, fragment.text().length() / USUAL_CHARS));
            double base = isShort || fragment.plainField() ? 0.55 : i == 0 ? 0.3 : 0.15;
            values[i] = base + (1 - base) * use / (use + 0.5);
        }
        return values;
    }

    private double use(String word, int place) {
        Uses uses = byWord.get(word);
        if (uses == null) {
            return 0;
        }
        boolean isValue = Fragment.hasDigit(word) && word.length() > 1;
        if (!isValue && word.length() < MIN_WORD_CHARS) {
            return 0;
        }
        double use = uses.written > place ? 1.5 : uses.mentioned > place ? 0.6 : 0;
        return (use + (uses.asked ? 0.6 : 0)) * (isValue ? 1 : 0.35);
    }

    private static double ofSentence(Fragment sentence) {
        String text = sentence.text();
        boolean hasValue = Fragment.hasDigit(text);
        // A part of a name such as all_items is no word.
        List<String> words = text.contains("_") ? Fragment.wordsOf(text.replace('_', 'x')) : sentence.words();
        boolean hasReason = text.contains("n't")
                || text.contains("n’t")
                || Lists.find(words, word -> REASONS.contains(word) || word.startsWith("assum")) != null;
        if (!hasValue
                && Lists.find(sentence.words(), COURTEOUS_WORDS::contains) != null
                && COURTESY.matcher(text).find()) {
            return hasReason && text.length() > USUAL_CHARS ? 0.3 : 0.1;
        }
        return 0.65 + (hasValue || NAME.matcher(text).find() ? 0.17 : 0) + (hasReason ? 0.18 : 0);
    }

    private static double ofPatch(Fragment line) {
        String text = line.text();
        if (text.startsWith("index ") || text.startsWith("--- ")) {
            return 0.2;
        }
        return text.startsWith("-") || text.startsWith("+") || text.startsWith("@") ? 1 : 0.6;
    }
}
