package dev.halom.common.journal;

import dev.halom.common.event.Decision;
import dev.halom.common.event.Failure;
import dev.halom.common.event.Run;
import dev.halom.common.event.RunFacts;
import dev.halom.common.id.FormerId;
import dev.halom.common.signature.Cause;
import java.util.List;

/** What a run reported, with each failure and decision signed. */
public record Observed(Run run, RunFacts facts, List<SignedDecision> decisions, List<SignedFailure> failures)
        implements Change {
    public record SignedDecision(String id, List<FormerId> formerIds, Decision decision) {}

    /** The id is empty for a blank error, which never becomes a lesson. */
    public record SignedFailure(String id, List<FormerId> formerIds, Failure failure, Cause cause) {}

    @Override
    public String scopeKey() {
        return run.scope().key();
    }

    @Override
    public String namespace() {
        return run.scope().namespace();
    }
}
