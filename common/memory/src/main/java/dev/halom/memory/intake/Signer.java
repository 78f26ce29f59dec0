package dev.halom.memory.intake;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Decision;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Report;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Rules;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.journal.Change;
import dev.halom.formats.journal.Curated;
import dev.halom.formats.journal.Dreamed;
import dev.halom.formats.journal.Folded;
import dev.halom.formats.journal.Imported;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.util.Lists;
import dev.halom.text.fix.UnsafeAdvice;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.signature.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives changes their causes and ids under this build's rules. */
public final class Signer {
    private static final int MAX_FORMER_IDS = 16;
    private static final int MAX_EVIDENCE = 100;

    private final Cleaner cleaner;
    private final boolean signedByTheseRules;

    public Signer(Redactor redactor) {
        this(redactor, false);
    }

    /** @param signedByTheseRules whether a failure that redaction leaves as it is may keep the cause that it has */
    public Signer(Redactor redactor, boolean signedByTheseRules) {
        this.cleaner = new Cleaner(redactor);
        this.signedByTheseRules = signedByTheseRules;
    }

    /** Stands for this build's rules with a redactor's patterns. What they have signed, they would sign the same again. */
    public static int cleanedBy(Redactor redactor) {
        return Hashes.toInt(Integer.toString(Rules.CODE_VERSION), redactor.patternsHash()) | 1;
    }

    /** The report is already clean. */
    public static Observed sign(Report report) {
        String scopeKey = report.run().scope().key();
        List<Observed.SignedDecision> decisions =
                new ArrayList<>(report.decisions().size());
        for (Decision decision : report.decisions()) {
            decisions.add(
                    new Observed.SignedDecision(ItemIds.decision(scopeKey, decision.content()), List.of(), decision));
        }
        List<Observed.SignedFailure> failures =
                new ArrayList<>(report.failures().size());
        for (Failure failure : report.failures()) {
            failures.add(sign(scopeKey, failure));
        }
        return new Observed(report.run(), report.facts(), decisions, failures);
    }

    public static Observed.SignedFailure sign(String scopeKey, Failure failure) {
        Cause cause = causeOf(failure);
        String id = cause.signature().isEmpty() ? "" : ItemIds.failure(scopeKey, failure.tool(), cause.signature());
        return new Observed.SignedFailure(id, List.of(), failure, cause);
    }

    public static Cause causeOf(Failure failure) {
        Cause cause = Signatures.of(failure.error());
        if (!cause.remedy().isEmpty() && UnsafeAdvice.isUnsafe(cause.remedy().full())) {
            cause = cause.withoutRemedy();
        }
        if (cause.signature().isEmpty() || (failure.fingerprint().isEmpty() && !failure.feedback())) {
            return cause;
        }
        // Whoever names a cause or writes feedback means it to be learned, however plain it reads.
        String signature = failure.fingerprint().isEmpty() ? cause.signature() : failure.fingerprint();
        return new Cause(
                signature,
                cause.masked(),
                cause.subject(),
                cause.named(),
                Cause.Tone.SPECIFIC,
                cause.wording(),
                cause.remedy());
    }

    /**
     * Redacts and signs a change anew. An id that comes out differently is kept as a former id.
     *
     * @param generation the one in which the change's ids and curation targets are valid
     */
    public Change resign(Change change, int generation) {
        if (change instanceof Observed observed) {
            return resign(observed, generation);
        }
        if (change instanceof Curated curated) {
            if (!ItemIds.isWellFormed(curated.itemId())) {
                throw new InvalidFieldException("item_id", "is not an item id");
            }
            return new Curated(
                    curated.namespace(),
                    curated.itemId(),
                    Objects.requireNonNull(curated.action()),
                    cleaner.text(curated.content()),
                    cleaner.text(curated.fix()),
                    cleaner.name(curated.by()),
                    cleaner.text(curated.reason()),
                    curated.generation() == 0 ? generation : curated.generation(),
                    curated.terms());
        }
        if (change instanceof Authored authored) {
            String content = cleaner.text(authored.content());
            String id = ItemIds.pattern(authored.scopeKey(), content);
            return new Authored(
                    authored.scope(),
                    id,
                    formerIds(authored.formerIds(), authored.id(), id, generation),
                    content,
                    cleaner.name(authored.tool()),
                    cleaner.text(authored.fix()),
                    cleaner.name(authored.by()),
                    cleaner.text(authored.reason()),
                    authored.terms());
        }
        if (change instanceof Folded folded) {
            return new SummarySigner(cleaner).resign(folded, generation);
        }
        return change instanceof Imported imported
                ? resign(imported, generation)
                : resign((Dreamed) change, generation);
    }

    private Observed resign(Observed observed, int generation) {
        String scopeKey = observed.scopeKey();
        List<Observed.SignedDecision> decisions = new ArrayList<>();
        for (Observed.SignedDecision old : observed.decisions()) {
            Decision decision = cleaner.decision(old.decision());
            String id = ItemIds.decision(scopeKey, decision.content());
            decisions.add(
                    new Observed.SignedDecision(id, formerIds(old.formerIds(), old.id(), id, generation), decision));
        }
        List<Observed.SignedFailure> failures = new ArrayList<>();
        for (Observed.SignedFailure old : observed.failures()) {
            Failure clean = cleaner.failure(old.failure());
            Observed.SignedFailure signed =
                    signedByTheseRules && clean.equals(old.failure()) ? old : sign(scopeKey, clean);
            failures.add(new Observed.SignedFailure(
                    signed.id(),
                    formerIds(old.formerIds(), old.id(), signed.id(), generation),
                    signed.failure(),
                    signed.cause()));
        }
        return new Observed(
                observed.run().withLabels(cleaner.labels(observed.run().labels())),
                cleaner.facts(observed.facts()),
                decisions,
                failures);
    }

    private Imported resign(Imported old, int generation) {
        String content = cleaner.text(old.content());
        Cause cause = old.kind() == Kind.FAILURE ? Signatures.of(content) : Cause.NONE;
        String id = switch (old.kind()) {
            case FAILURE -> ItemIds.failure(old.scopeKey(), "", cause.signature());
            case DECISION -> ItemIds.decision(old.scopeKey(), content);
            case PATTERN -> ItemIds.pattern(old.scopeKey(), content);
        };
        // Elsewhere evidence may be prose, so unlike a run id it is redacted.
        List<String> evidence =
                old.evidence().stream().limit(MAX_EVIDENCE).map(cleaner::name).toList();
        return new Imported(
                old.scope(),
                id,
                formerIds(old.formerIds(), old.id(), id, generation),
                old.kind(),
                content,
                cause,
                evidence,
                old.createdAt(),
                old.weight());
    }

    private Dreamed resign(Dreamed dreamed, int generation) {
        List<DreamOperation> operations = new ArrayList<>();
        for (DreamOperation old : dreamed.operations()) {
            String text = cleaner.text(old.text());
            String id =
                    old.type() == DreamOperation.Type.ADD ? ItemIds.pattern(dreamed.scopeKey(), text) : old.itemId();
            operations.add(
                    old.resigned(id, formerIds(old.formerIds(), old.itemId(), id, generation), text, cleaner::labels));
        }
        return new Dreamed(
                dreamed.scope(),
                dreamed.dreamId(),
                Objects.requireNonNull(dreamed.step()),
                operations,
                dreamed.costUsd(),
                dreamed.generation() == 0 ? generation : dreamed.generation());
    }

    static List<FormerId> formerIds(List<FormerId> earlier, String oldId, String newId, int generation) {
        return oldId.isEmpty() || oldId.equals(newId)
                ? earlier
                : Lists.plusLatest(earlier, new FormerId(oldId, generation), MAX_FORMER_IDS);
    }
}
