package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import dev.halom.formats.event.Phrase;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a report that lists each field and, indented below it, its problem, as pydantic writes them. */
final class ValidationReport {
    private static final int MAX_PROBLEMS = 16;
    private static final String HEADING = "Invalid input: ";

    private ValidationReport() {}

    /** The cause is the set of fields and problems, whatever their order and list positions. */
    static @Nullable Cause read(String text) {
        if (text.indexOf('\n') < 0 || !text.contains(" validation error")) {
            return null;
        }
        int heading = text.lastIndexOf(" validation error");
        String[] lines = text.substring(heading).split("\n");
        Map<String, Cause> problems = new TreeMap<>();
        String field = "";
        for (int i = 1; i < lines.length && problems.size() < MAX_PROBLEMS; i++) {
            String line = lines[i].startsWith("E   ") ? lines[i].substring("E   ".length()) : lines[i];
            int details = Math.max(line.indexOf(" [type="), line.indexOf(" (type="));
            if (details > 0 && !line.substring(0, details).isBlank()) {
                Cause problem = problem(field, line.substring(0, details));
                problems.putIfAbsent(problem.signature(), problem);
                field = "";
            } else if (!line.startsWith(" ")) {
                field = fieldName(line);
            }
        }
        return problems.isEmpty() ? null : joined(problems);
    }

    private static Cause problem(String field, String text) {
        Cause cause = Signatures.ofMessage(Message.of(text).text());
        String lead = field.isEmpty() ? "" : field + ": ";
        return new Cause(
                Chars.lower(lead) + cause.signature(),
                lead + cause.masked(),
                cause.subject(),
                lead + cause.named(),
                Tone.SPECIFIC,
                Phrase.of(lead).then(cause.wording()),
                Phrase.EMPTY);
    }

    private static Cause joined(Map<String, Cause> problems) {
        StringJoiner masked = new StringJoiner("; ", HEADING, "");
        Wording wording = new Wording(Wording.MAX_CHARS);
        String subject = "";
        String named = "";
        for (Cause problem : problems.values()) {
            wording.words(named.isEmpty() ? HEADING : "; ").then(problem.wording());
            masked.add(problem.masked());
            subject = problem.subject();
            named = HEADING + problem.named();
        }
        String signature = "invalid " + String.join("; ", problems.keySet());
        return problems.size() == 1
                ? Causes.of(signature, masked.toString(), subject, named, Tone.SPECIFIC, wording.phrase())
                : Causes.of(signature, masked.toString(), "", masked.toString(), Tone.SPECIFIC, wording.phrase());
    }

    /** The path without list positions, and without keys that are ids. */
    private static String fieldName(String line) {
        StringJoiner name = new StringJoiner(".");
        for (String part : line.strip().replace(" -> ", ".").split("\\.")) {
            if (!Subjects.name(part).isEmpty()) {
                name.add(part);
            }
        }
        return name.toString();
    }
}
