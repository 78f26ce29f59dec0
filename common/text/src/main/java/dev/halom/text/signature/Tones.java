package dev.halom.text.signature;

import dev.halom.formats.event.Cause.Tone;
import dev.halom.text.signature.Token.Kind;
import java.util.List;

/** Judges how much a message that is not a known one can teach. */
final class Tones {
    private static final int MAX_NOUN_WORDS = 3;
    private static final int MIN_TELLING_WORDS = 3;

    private Tones() {}

    static Tone of(String message, List<Token> tokens, boolean hasSubjectSlot) {
        int telling = 0;
        boolean timeout = tokens.stream().anyMatch(token -> token.is(Role.TIMEOUT));
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.varies() || (!token.word.isKnown() && token.kind == Kind.WORD)) {
                telling += token.varies() ? 0 : 1;
                continue;
            }
            if ((isSlip(message, token) && !isExplainedAssertion(message, tokens, token))
                    || (token.is("syntax") && Token.at(tokens, i + 1).is("error"))) {
                return Tone.GENERIC;
            }
            if (isEmptyResult(message, tokens, i)) {
                return Tone.HARMLESS;
            }
            boolean waiting = timeout && (token.is(Role.TIMEOUT) || token.is(Role.COMMON) || token.is("exceeded"));
            telling += !waiting && isTelling(message, token) && !(token.kind == Kind.TYPE && tokens.size() > 1) ? 1 : 0;
        }
        if (hasSubjectSlot && telling < MIN_TELLING_WORDS) {
            return Tone.NEEDS_SUBJECT;
        }
        return telling == 0 ? Tone.GENERIC : Tone.SPECIFIC;
    }

    private static boolean isSlip(String message, Token token) {
        return token.kind == Kind.TYPE && simpleName(message, token).is(Role.SLIP);
    }

    /** Tools check their preconditions with {@code assert ok, "Customer must be verified"}. */
    private static boolean isExplainedAssertion(String message, List<Token> tokens, Token type) {
        if (!simpleName(message, type).text.equals("assertionerror") || message.contains("=")) {
            return false;
        }
        int words = 0;
        for (Token token : tokens) {
            if (token.is(Role.EXPECTS) && !token.is("be")) {
                return false;
            }
            words += token.kind == Kind.WORD
                            && !token.is(Role.COMMON)
                            && !token.is(Role.VAGUE)
                            && !token.is(Role.LITERAL)
                    ? 1
                    : 0;
        }
        return words >= 2;
    }

    private static boolean isTelling(String message, Token token) {
        return switch (token.kind) {
            case WORD -> !token.is(Role.VAGUE);
            case TYPE -> !simpleName(message, token).is(Role.VAGUE);
            case CODE -> token.length() > 1;
            default -> false;
        };
    }

    private static Vocabulary.Word simpleName(String message, Token type) {
        int start = type.shownStart(message);
        return start == type.start ? type.word : Vocabulary.find(message, start, type.end);
    }

    /** "No e-mails found", "the search returned no results". A missing single thing is a fault. */
    private static boolean isEmptyResult(String message, List<Token> tokens, int index) {
        Token token = tokens.get(index);
        Token next = Token.at(tokens, index + 1);
        if (token.is("nothing")) {
            return next.is("found") || next.is("matched") || (next.is("to") && index == 0);
        }
        if (token.is("לא")) {
            return next.is("נמצאו");
        }
        if (!token.is("no")) {
            return false;
        }
        boolean plural = false;
        for (int i = index + 1; i <= index + MAX_NOUN_WORDS + 1 && i < tokens.size(); i++) {
            Token word = tokens.get(i);
            if (word.is(Role.REQUIRED)) {
                return false;
            }
            if (word.is("results")
                    || word.is("matches")
                    || word.is("hits")
                    || (plural
                            && (word.is("found") || word.is("matched") || word.is("match") || word.is("matching")))) {
                return true;
            }
            plural |= word.is("data")
                    || (message.charAt(word.end - 1) == 's'
                            && !word.is(Role.COMMON)
                            && Chars.at(message, word.end - 2) != 's');
        }
        return false;
    }
}
