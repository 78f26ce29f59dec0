package dev.halom.memory.intake;

import dev.halom.formats.event.Labels;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.journal.TextWalk;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.text.redaction.Redactor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the records of the curation topic. One that the learner cannot take would stop it for good once journalled. */
final class Submissions {
    private Submissions() {}

    static void check(@Nullable Change change, Redactor redactor) {
        present(change, "change");
        if (change instanceof Observed observed) {
            check(observed, redactor);
        } else if (change instanceof Curated curated) {
            checkName("namespace", curated.namespace(), redactor);
            present(curated.action(), "action");
        } else if (change instanceof Authored authored) {
            check(authored.scope(), redactor);
            checkIds(authored.id(), authored.formerIds());
        } else if (change instanceof Imported imported) {
            check(imported.scope(), redactor);
            checkIds(imported.id(), imported.formerIds());
            present(imported.kind(), "kind");
            if (!(imported.weight() > 0 && imported.weight() <= Imported.MAX_WEIGHT)) {
                throw new InvalidFieldException("weight", "must be above 0, and at most a billion");
            }
        } else if (change instanceof Folded folded) {
            check(folded.scope(), redactor);
            if (TextWalk.anyMatch(folded, (field, text) -> field.isId() && redactor.holdsSecretOrEmail(text))) {
                throw new InvalidFieldException("summary", "has an id that holds a secret or an e-mail address");
            }
        } else if (change instanceof Dreamed dreamed) {
            check(dreamed.scope(), redactor);
            checkName("dream_id", dreamed.dreamId(), redactor);
            present(dreamed.step(), "step");
            checkCost(dreamed.costUsd());
            for (DreamOperation operation : dreamed.operations()) {
                present(operation.type(), "operations.type");
                checkIds(operation.type() == DreamOperation.Type.ADD ? operation.itemId() : "", operation.formerIds());
                Stream.concat(operation.citedItems().stream(), operation.citedRuns().stream())
                        .forEach(cited -> present(cited, "operations.cited"));
            }
        }
    }

    private static void check(Observed observed, Redactor redactor) {
        present(observed.run(), "run");
        check(observed.run().scope(), redactor);
        checkName("run_id", observed.run().id(), redactor);
        var unused = Labels.parse(observed.run().labels());
        present(observed.facts(), "facts");
        RunFacts facts = observed.facts();
        present(facts.outcome(), "facts.outcome");
        facts.disputes().forEach(dispute -> checkIds(dispute.lesson(), List.of()));
        checkCost(Objects.requireNonNullElse(facts.costUsd(), 0.0));
        Stream.concat(facts.receipts().stream(), facts.lessonsUsed().stream())
                .forEach(used -> present(used, "facts.lessons_used"));
        for (Observed.SignedDecision signed : observed.decisions()) {
            present(signed.decision(), "decisions.decision");
            present(signed.decision().outcome(), "decisions.outcome");
            checkIds(signed.id(), signed.formerIds());
        }
        for (Observed.SignedFailure signed : observed.failures()) {
            present(signed.failure(), "failures.failure");
            checkIds(signed.id(), signed.formerIds());
        }
    }

    private static void check(@Nullable Scope scope, Redactor redactor) {
        if (scope == null) {
            throw new InvalidFieldException("scope", "is required");
        }
        checkName("namespace", scope.namespace(), redactor);
        checkName("task_type", scope.taskType(), redactor);
    }

    private static void checkName(String field, String name, Redactor redactor) {
        if (name.isBlank()) {
            throw new InvalidFieldException(field, "is required");
        }
        if (redactor.holdsSecretOrEmail(Fields.checkedName(field, name))) {
            throw new InvalidFieldException(field, "holds a secret or an e-mail address");
        }
    }

    /** An id that is given becomes a former id if this build signs otherwise. */
    private static void checkIds(String id, List<FormerId> formerIds) {
        if ((!id.isEmpty() && !ItemIds.isWellFormed(id))
                || !formerIds.stream().map(FormerId::id).allMatch(ItemIds::isWellFormed)) {
            throw new InvalidFieldException("id", "is not an item id");
        }
    }

    private static void checkCost(double costUsd) {
        if (!(costUsd >= 0 && Double.isFinite(costUsd))) {
            throw new InvalidFieldException("cost_usd", "must be a number from 0 up");
        }
    }

    private static void present(@Nullable Object value, String field) {
        if (value == null) {
            throw new InvalidFieldException(field, "is required");
        }
    }
}
