package dev.halom.dreams.engine;

import dev.halom.dreams.ledger.Allowance;
import dev.halom.dreams.ledger.Dream;
import dev.halom.dreams.ledger.Spend;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.journal.Digest;
import java.util.List;

/** Proposes checked operations on the items of one task type. An engine writes nothing itself. */
public interface Engine {
    /**
     * @param unproven those of the operations that change a proven line without its own runs, and so need approval
     * @param read the transcripts that the engine read
     */
    record Proposal(
            List<DreamOperation> operations,
            List<DreamOperation> unproven,
            List<Dream.Dropped> dropped,
            List<PastRun> read) {
        public static Proposal of(List<DreamOperation> operations) {
            return new Proposal(operations, List.of(), List.of(), List.of());
        }
    }

    /**
     * @param likely the expected spending, from the size of the request
     * @param most the worst case of one attempt
     * @param worst the worst case of the whole dream
     */
    record Estimate(List<PastRun> transcripts, Spend likely, Spend most, Spend worst) {
        public static final Estimate FREE = new Estimate(List.of(), Spend.NONE, Spend.NONE, Spend.NONE);
    }

    /** Throws {@link UnavailableException} if a setting is missing. */
    default void requireSetUp() {}

    /** Whether this engine can use the digest. */
    boolean reads(Digest digest);

    /** Says why a dream would be pointless now, or is empty if it should run. */
    String idleReason(DreamInput input);

    /** Makes no call. Throws {@link UnavailableException} if the dream would fall back. */
    Estimate estimate(DreamInput input, Allowance allowance);

    /** Throws {@link UnavailableException} to fall back, and {@link DreamEndedException} to end with no output. */
    Proposal dream(DreamInput input, DreamBudget budget);
}
