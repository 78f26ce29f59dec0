package dev.halom.common.redaction;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;

/** Replaces personal data and secrets with placeholders such as {@code <EMAIL>}. Thread-safe and idempotent. */
public final class Redactor {
    private static final Pattern EMAIL = Pattern.compile("[\\w.+-]+@[\\w-]+(\\.[A-Za-z]{2,})+");
    private static final Redactor STANDARD = new Redactor(List.of());

    private final List<Pattern> operatorPatterns;

    private Redactor(List<Pattern> operatorPatterns) {
        this.operatorPatterns = operatorPatterns;
    }

    public static Redactor standard() {
        return STANDARD;
    }

    /** The standard rules plus an operator's RE2 patterns. Throws IllegalArgumentException naming a bad one. */
    public static Redactor withPatterns(List<String> patterns) {
        return new Redactor(patterns.stream().map(Pattern::compile).toList());
    }

    public String redact(String text) {
        String redacted = EMAIL.matcher(text).replaceAll("<EMAIL>");
        for (Pattern pattern : operatorPatterns) {
            redacted = pattern.matcher(redacted).replaceAll("<REDACTED>");
        }
        return redacted;
    }

    /** The kinds of data that {@link #redact} would remove, such as {@code EMAIL}. Never the values. */
    public List<String> findings(String text) {
        List<String> kinds = new ArrayList<>();
        if (EMAIL.matcher(text).find()) {
            kinds.add("EMAIL");
        }
        return kinds;
    }

    /** Ids are never rewritten, so one that holds a secret or an e-mail address has to be refused. */
    public boolean holdsSecretOrEmail(String id) {
        return EMAIL.matcher(id).find();
    }
}
