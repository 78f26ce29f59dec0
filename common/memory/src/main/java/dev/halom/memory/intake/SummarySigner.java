package dev.halom.memory.intake;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.Statement;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Summary;
import dev.halom.formats.journal.TextWalk;
import dev.halom.text.signature.Signatures;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Redacts a summary anew, and gives its item the id that this build's rules would give its example. */
final class SummarySigner {
    private static final Set<String> LABEL_FIELDS = Set.of("label", "labels", "context");

    private final Cleaner cleaner;

    SummarySigner(Cleaner cleaner) {
        this.cleaner = cleaner;
    }

    Folded resign(Folded folded, int generation) {
        if (!(folded.summary() instanceof Summary.OfItem old)) {
            return folded.with(TextWalk.mapped(folded.summary(), this::redacted));
        }
        Item item = TextWalk.mapped(old.item(), this::redacted);
        Failure example = old.example() == null ? null : cleaner.failure(old.example());
        Statement statement = item.statement();
        if (item.origin() == Kind.FAILURE) {
            statement = signed(statement, example, !statement.equals(old.item().statement()));
        }
        String scopeKey = folded.scopeKey();
        String id = switch (item.origin()) {
            case FAILURE -> ItemIds.failure(scopeKey, statement.tool(), statement.signature());
            case DECISION -> ItemIds.decision(scopeKey, statement.text());
            case PATTERN -> ItemIds.pattern(scopeKey, statement.text());
        };
        return folded.with(new Summary.OfItem(
                item.withId(id).withStatement(statement),
                Signer.formerIds(old.formerIds(), item.id(), id, generation),
                example));
    }

    private Statement signed(Statement statement, @Nullable Failure example, boolean wasRedacted) {
        if (example != null) {
            Cause cause = Signer.causeOf(example);
            return cause.signature().equals(statement.signature())
                            || cause.signature().isEmpty()
                    ? statement
                    : Statement.ofFailure(example, cause);
        }
        if (statement.verbatim()) {
            return statement.withSignature(Signatures.of(statement.text()).signature());
        }
        // An erasure took its example.
        return wasRedacted ? statement.withSignature(cleaner.redactor().redact(statement.signature())) : statement;
    }

    private String redacted(TextWalk.Field field, String text) {
        if (field.isId() || field.name().equals("signature")) {
            return text;
        }
        String redacted = cleaner.redactor().redact(text);
        return !redacted.equals(text) && LABEL_FIELDS.contains(field.name()) && text.contains(":")
                ? cleaner.labels(List.of(text)).get(0)
                : redacted;
    }
}
