package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import dev.halom.formats.event.Phrase;

/** Builds causes that keep within {@link Cause#MAX_CHARS}. */
final class Causes {
    private static final int HASH_CHARS = 9;

    private Causes() {}

    static Cause plain(String signature, String masked, Tone tone) {
        return of(signature, masked, "", masked, tone, Phrase.of(fit(masked)));
    }

    /** Arbitrary output is one run's data, so it tells failures apart but is not shown. */
    static Cause unexplained(String output) {
        return plain("output " + output, "Failed with output that names no error", Tone.GENERIC);
    }

    static Cause of(String signature, String masked, String subject, String named, Tone tone, Phrase wording) {
        return new Cause(fitSignature(signature), fit(masked), fit(subject), fit(named), tone, wording, Phrase.EMPTY);
    }

    static Cause about(Cause cause, String subject, String named) {
        return of(cause.signature(), cause.masked(), subject, named, cause.tone(), cause.wording());
    }

    static Cause worded(Cause cause, Phrase wording, Tone tone) {
        return of(cause.signature(), cause.masked(), cause.subject(), cause.named(), tone, wording);
    }

    static Cause advised(Cause cause, Phrase remedy) {
        return new Cause(
                cause.signature(),
                cause.masked(),
                cause.subject(),
                cause.named(),
                cause.tone(),
                cause.wording(),
                remedy);
    }

    /** Long messages may differ only near their end, so what is cut still counts. */
    private static String fitSignature(String signature) {
        if (signature.length() <= Cause.MAX_CHARS) {
            return signature;
        }
        return Chars.head(signature, Cause.MAX_CHARS - HASH_CHARS) + '#' + Integer.toHexString(signature.hashCode());
    }

    private static String fit(String text) {
        return text.length() <= Cause.MAX_CHARS ? text : Chars.head(text, Cause.MAX_CHARS - 1) + '…';
    }
}
