package dev.halom.text.redaction;

import dev.halom.formats.id.Hashes;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Replaces personal data and secrets with placeholders such as {@code <EMAIL>}. Thread-safe and idempotent. */
public final class Redactor {
    /** Removing one value can uncover the next. Real text settles in two or three passes. */
    private static final int MAX_PASSES = 8;

    private static final Redactor STANDARD = new Redactor(List.of());

    private final OperatorPatterns operatorPatterns;
    private final String patternsHash;

    private Redactor(List<String> patterns) {
        this.operatorPatterns = new OperatorPatterns(patterns);
        this.patternsHash = Hashes.hex(8, patterns.toArray(String[]::new));
    }

    public static Redactor standard() {
        return STANDARD;
    }

    /** The standard rules plus an operator's RE2 patterns. Throws IllegalArgumentException naming a bad one. */
    public static Redactor withPatterns(List<String> patterns) {
        return new Redactor(patterns);
    }

    /** The same for two redactors with the same operator's patterns. */
    public String patternsHash() {
        return patternsHash;
    }

    /** Whether a text shows that something was removed from it. */
    public static boolean holdsPlaceholder(String text) {
        return text.indexOf('<') >= 0
                && Stream.of(DataKind.values()).anyMatch(kind -> text.contains(kind.placeholder()));
    }

    /** Returns the same string when there is nothing to remove. */
    public String redact(String text) {
        String current = text;
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            List<Span> spans = find(current);
            if (spans.isEmpty()) {
                return current;
            }
            current = replace(current, spans);
        }
        // Only a text in which each removal uncovers another value gets here. Dropping it keeps the time linear and
        // leaks nothing.
        return DataKind.REDACTED.placeholder();
    }

    /** The kinds of data that {@link #redact} would remove, such as {@code EMAIL}, each once. Never the values. */
    public List<String> findings(String text) {
        Set<DataKind> kinds = EnumSet.noneOf(DataKind.class);
        for (Span span : find(text)) {
            kinds.add(span.kind());
        }
        return kinds.stream().map(DataKind::name).toList();
    }

    /**
     * Ids are never rewritten, so one that holds a secret or an e-mail address has to be refused. Looking random is
     * not enough, and operators' patterns do not apply.
     */
    public boolean holdsSecretOrEmail(String id) {
        return !Scan.find(new ScannedText(id), Scan.Mode.ID).isEmpty();
    }

    private List<Span> find(String source) {
        ScannedText text = new ScannedText(source);
        List<Span> spans = Scan.find(text, Scan.Mode.TEXT);
        HomePaths.find(source, spans);
        operatorPatterns.find(source, text, spans);
        return Span.merged(spans);
    }

    private static String replace(String text, List<Span> spans) {
        StringBuilder redacted = new StringBuilder(text.length());
        int copied = 0;
        for (Span span : spans) {
            redacted.append(text, Math.min(copied, span.start()), span.start())
                    .append(span.kind().placeholder());
            copied = span.end();
            // An accent that was typed apart goes with its letter.
            while (copied < text.length() && Character.getType(text.charAt(copied)) == Character.NON_SPACING_MARK) {
                copied++;
            }
        }
        return redacted.append(text, copied, text.length()).toString();
    }
}
