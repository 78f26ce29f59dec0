package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import dev.halom.formats.event.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds to a cause what the text around its line teaches: the allowed values, a needed detail and the tool's advice. */
final class Surroundings {
    private static final int MAX_DETAIL_DISTANCE = 4;
    private static final int OPENING_CHARS = 8;

    /** A summary adds nothing, and another diagnostic is a cause of its own. */
    private static final Set<LineRank> PLAIN_LINES =
            Set.of(LineRank.NONE, LineRank.REMARK, LineRank.TROUBLE, LineRank.REASON);

    private Surroundings() {}

    static Cause add(Cause cause, Message message, CauseLine line, String output) {
        // A known message is reworded, and a long one is cut, so their later sentences are not in the wording.
        List<Sentence> sentences = new ArrayList<>();
        if (message.text().contains(". ") || message.text().contains("; ")) {
            String worded = cause.wording().full();
            Sentence.after(message.text(), "", 0).stream()
                    .skip(1)
                    .filter(sentence -> !worded.contains(Chars.head(sentence.text(), OPENING_CHARS)))
                    .forEach(sentences::add);
        }
        int own = sentences.size();
        sentences.addAll(Sentence.after(message.tail(), output, line.end() + 1));
        Cause completed =
                cause.wording().isEmpty() ? cause : completed(cause, sentences.subList(own, sentences.size()));
        if (line.kind() != CauseLine.Kind.EXCEPTION) {
            // Earlier lines are mostly the output of steps that worked.
            Sentence.before(output, line.start()).stream()
                    .filter(sentence -> sentence.hinted() || !sentence.block().isEmpty())
                    .forEach(sentences::add);
        }
        return Causes.advised(completed, Remedies.of(sentences, completed));
    }

    private static Cause completed(Cause cause, List<Sentence> sentences) {
        for (Sentence sentence : sentences) {
            Choices choices = Choices.in(sentence);
            if (choices != null) {
                return withChoices(cause, choices);
            }
        }
        for (Sentence sentence : sentences.subList(0, Math.min(sentences.size(), MAX_DETAIL_DISTANCE))) {
            Cause detailed = withDetail(cause, sentence);
            if (detailed != null) {
                return detailed;
            }
        }
        return cause;
    }

    private static Cause withChoices(Cause cause, Choices choices) {
        if (OwnData.isOwnList(choices.list())) {
            return cause;
        }
        String cue = (Chars.isUpper(choices.cue().charAt(0)) ? ". " : "; ") + choices.cue() + ' ';
        Phrase wording = cause.wording().words(cue).value(choices.list(), Token.Kind.LIST.mask);
        Cause named = cause.subject().isEmpty() && !choices.list().contains("<")
                ? Causes.about(cause, choices.list(), cause.masked() + cue + choices.list())
                : cause;
        return Causes.worded(named, wording, Tone.SPECIFIC);
    }

    /** A headline that holds no value takes the sentence that names one. Any cause takes a sentence that gives a limit. */
    private static @Nullable Cause withDetail(Cause cause, Sentence sentence) {
        String text = Chars.withoutEnding(sentence.text(), ".");
        boolean headline = cause.subject().isEmpty()
                && (cause.wording().values().isEmpty() || cause.signature().startsWith("http "));
        if (cause.tone() == Tone.GENERIC
                || !(headline || text.chars().anyMatch(Character::isDigit))
                || sentence.hinted()
                || text.endsWith(":")
                || !PLAIN_LINES.contains(LineRank.of(text))
                || LineRank.isNote(text)
                || Remedies.isAdvice(text)
                || Remedies.isBoilerplate(text)) {
            return null;
        }
        List<Token> tokens = Tokenizer.scan(text);
        BareValues.mark(text, tokens);
        boolean limit = false;
        for (int i = 0; i < tokens.size(); i++) {
            limit |= tokens.get(i).varies()
                    && tokens.get(i).text(text).chars().anyMatch(Character::isDigit)
                    && OwnData.isLimit(text, tokens, i);
        }
        Cause detail = MaskedMessage.of(text, tokens);
        boolean names = headline
                && (detail.subject().length() > "e.g".length()
                        || (LineRank.hasTrouble(text)
                                && !detail.wording().values().isEmpty()))
                && CauseLine.isProse(text);
        if ((!limit && !names) || tokens.stream().allMatch(Token::varies)) {
            return null;
        }
        Phrase wording = new Wording(Wording.MAX_CHARS)
                .then(cause.wording())
                .words(". ")
                .then(detail.wording())
                .phrase();
        Cause named = names && !detail.subject().isEmpty()
                ? Causes.about(cause, detail.subject(), cause.masked() + " (" + Subjects.quoted(detail.subject()) + ')')
                : cause;
        return Causes.worded(named, wording, limit ? Tone.SPECIFIC : cause.tone());
    }
}
