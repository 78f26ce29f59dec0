package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import dev.halom.formats.event.Phrase;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks a tool's own advice out of the sentences around a cause. Advice that holds a command is preferred. */
final class Remedies {
    private static final int MAX_CHARS = 200;
    private static final int MAX_COMMANDS = 3;
    private static final int PLAIN = 1;
    private static final int CONCRETE = 2;

    private static final List<String> SUGGESTIONS =
            List.of("did you mean", "maybe you ", "perhaps you ", "meinten sie", "vouliez-vous", "quisiste decir");
    private static final Pattern SIMILAR_NAME = Pattern.compile("similar (?:\\w+ )?(?:exists?|is|are)\\b");

    /** What may stand before the verb of an instruction. */
    private static final Pattern LEAD_IN = Pattern.compile("(?i)\\(?(?:(?:to|if|in order to|otherwise|alternatively)\\b"
            + "[^,:]{0,160}[,:](?: |$))?(?:(?:please|either|first|then|just|also|instead|maybe|and) "
            + "|(you (?:can|could|may|might|must|should|will|need to|have to) |have you |did you forget ))*+");

    private static final Pattern COMMAND = Pattern.compile(
            "`[^`]+`|(?:^| )['\"][^'\"]+['\"]|(?:^| )--?[a-zA-Z]|[A-Za-z]{2}_[A-Za-z]|: [a-z]|\\b(?:[Rr]un|[Tt]ry) [a-z.-]+ [a-z]+ ?");

    /** Makes advice of a sentence that starts in any way: "This can be fixed by running `kind export`". */
    private static final Pattern COMMAND_TO_RUN = Pattern.compile(
            "\\b(?:(?:run|running|use|try|with) `[a-z][\\w.-]* [^`]+`|run(?:ning)? (?:['\"][a-z]|.{1,40} --[a-z]))");

    /** Advice that fits any error: where to read more, how to get more output, or to wait. */
    private static final String[] BOILERPLATE = ("-help| help|complete log|full log|for more|for further|for additional"
                    + "|for usage|for details|more info|more detail|learn more|to see |view all|backtrace|stacktrace"
                    + "|stack trace|--verbose|--debug|--info|--scan|--explain|--trace|debug log|debug output|this message"
                    + "|advice.|again later|try again in|retry later|retry after|retry in|contact support|contact us"
                    + "|report this|bug report|new release|upgrade pip|see above|output above|errors above|documentation"
                    + "|not a problem with|fix your mistakes|call log|check the spelling")
            .split("\\|");

    private Remedies() {}

    /** Whether the sentence tells its reader what to do. */
    static boolean isAdvice(String sentence) {
        Matcher lead = LEAD_IN.matcher(sentence);
        int verb = lead.lookingAt() ? lead.end() : 0;
        int end = Chars.skipLetters(sentence, verb);
        boolean instructs = Vocabulary.find(sentence, verb, end).is(Role.ADVISES)
                && (end == sentence.length() || Chars.isAnyOf(sentence.charAt(end), " :,-"))
                && !Vocabulary.at(sentence, end + 1).is(Role.FAILURE);
        boolean purpose = verb > 0 && sentence.lastIndexOf(':', verb) >= 0;
        return instructs || purpose || lead.group(1) != null || isSuggestion(sentence);
    }

    static boolean isBoilerplate(String sentence) {
        String lowerCase = Chars.lower(sentence);
        return lowerCase.startsWith("see ")
                || lowerCase.startsWith("visit ")
                || Arrays.stream(BOILERPLATE).anyMatch(lowerCase::contains);
    }

    private static boolean isSuggestion(String sentence) {
        int start = sentence.startsWith("(") ? 1 : 0;
        return SUGGESTIONS.stream().anyMatch(opening -> Chars.has(sentence, start, opening))
                || (sentence.contains("similar ")
                        && SIMILAR_NAME.matcher(sentence).find());
    }

    static Phrase of(List<Sentence> sentences, Cause cause) {
        Phrase wording = cause.wording();
        int best = -1;
        // Advice gets a cause served, and plain advice on a slip is not worth a line.
        int bestWorth = cause.tone() == Tone.GENERIC || cause.tone() == Tone.HARMLESS ? PLAIN : 0;
        for (int i = 0; i < sentences.size() && bestWorth < CONCRETE; i++) {
            int worth = worth(sentences.get(i), wording);
            if (worth > bestWorth) {
                best = i;
                bestWorth = worth;
            }
        }
        if (best < 0) {
            return Phrase.EMPTY;
        }
        String advice = written(sentences.get(best));
        if (best + 1 < sentences.size() && worth(sentences.get(best + 1), wording) >= bestWorth) {
            String both = advice + (advice.endsWith("`") ? ". " : " ") + written(sentences.get(best + 1));
            advice = both.length() <= MAX_CHARS ? both : advice;
        }
        return phrase(advice, wording.values());
    }

    private static int worth(Sentence sentence, Phrase wording) {
        String text = sentence.text();
        boolean advises = sentence.hinted() || isAdvice(text) || namesCommand(text);
        if (!advises || isBoilerplate(written(sentence)) || Choices.in(sentence) != null) {
            return 0;
        }
        if (isSuggestion(text)) {
            // What resembles a customer's name is another customer's.
            return OwnData.isAboutPrivateRecord(wording.masked()) ? 0 : CONCRETE;
        }
        if (!sentence.block().isEmpty() || COMMAND.matcher(text).find()) {
            return CONCRETE;
        }
        boolean fragment = text.endsWith(":") || (!sentence.hinted() && text.indexOf(' ') == text.lastIndexOf(' '));
        return fragment ? 0 : PLAIN;
    }

    private static boolean namesCommand(String text) {
        return (text.contains("`") || text.contains("run"))
                && COMMAND_TO_RUN.matcher(text).find();
    }

    /** The sentence with its commands. If both do not fit, the commands say more. */
    private static String written(Sentence sentence) {
        String text = sentence.text();
        text = text.startsWith("(") && text.endsWith(")") ? text.substring(1, text.length() - 1) : text;
        List<String> commands = sentence.block().stream()
                .limit(MAX_COMMANDS)
                .map(line -> line.replaceFirst(" #.*", ""))
                .map(line -> Chars.isQuote(Chars.at(line, 0)) ? line : '`' + line + '`')
                .toList();
        if (commands.isEmpty()) {
            return text;
        }
        String listed = String.join(", ", commands);
        return text.length() + listed.length() < MAX_CHARS ? text + ' ' + listed : listed;
    }

    /** Names stay words, so runs agree on a suggestion only if it is the same one. One that echoes the cause is a value. */
    private static Phrase phrase(String advice, List<String> causeValues) {
        Wording phrase = new Wording(MAX_CHARS + MAX_CHARS / 4);
        int copied = 0;
        for (int start = 0; start < advice.length(); start = Chars.until(advice, ' ', start) + 1) {
            int end = Chars.until(advice, ' ', start);
            int from = start;
            while (from < end && (Chars.isQuote(advice.charAt(from)) || Chars.isAnyOf(advice.charAt(from), "(["))) {
                from++;
            }
            while (end > from
                    && (Chars.isQuote(advice.charAt(end - 1)) || Chars.isAnyOf(advice.charAt(end - 1), ")].,;:?!"))) {
                end--;
            }
            String word = advice.substring(from, end);
            boolean path = word.contains("/") || word.contains("\\");
            boolean own = OwnData.isOwn(word);
            boolean echo = !own && echoes(word, causeValues);
            if (own || path || echo || word.chars().anyMatch(Character::isDigit)) {
                String mask = (path && !echo ? Token.Kind.PATH : Placeholder.kind(word, 0)).mask;
                phrase.words(advice.substring(copied, from));
                phrase.value(own ? OwnData.sharedPart(word) : word, mask);
                copied = end;
            }
        }
        return phrase.words(advice.substring(copied)).phrase();
    }

    private static boolean echoes(String word, List<String> causeValues) {
        return !word.isEmpty()
                && !Vocabulary.find(word, 0, word.length()).isKnown()
                && causeValues.stream()
                        .anyMatch(value -> Subjects.unquoted(value).equals(word));
    }
}
