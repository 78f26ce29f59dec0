package dev.halom.common.signature;

import java.util.Locale;

/** Finds the cause in an error. A pure function, safe to call from any thread. */
public final class Signatures {
    private Signatures() {}

    public static Cause of(String redactedError) {
        String text = redactedError.strip();
        if (text.isEmpty()) {
            return Cause.NONE;
        }
        String line = text.substring(text.lastIndexOf('\n') + 1).strip();
        String masked = line.substring(0, Math.min(line.length(), 200)).replaceAll("\\d{4,}", "<n>");
        return new Cause(masked.toLowerCase(Locale.ROOT), masked, "", masked, Cause.Tone.SPECIFIC);
    }
}
