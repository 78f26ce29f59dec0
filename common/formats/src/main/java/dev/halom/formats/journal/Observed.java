package dev.halom.formats.journal;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Decision;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.tagged.Tag;
import java.util.List;

/** What a run reported, with each failure and decision signed. */
@Tag(1)
public record Observed(
        @Tag(1) Run run,
        @Tag(2) RunFacts facts,
        @Tag(3) List<SignedDecision> decisions,
        @Tag(4) List<SignedFailure> failures)
        implements Change {
    public record SignedDecision(
            @Tag(1) String id,
            @Tag(2) List<FormerId> formerIds,
            @Tag(3) Decision decision) {}

    /** The id is empty for a blank error, which never becomes a lesson. */
    public record SignedFailure(
            @Tag(1) String id,
            @Tag(2) List<FormerId> formerIds,
            @Tag(3) Failure failure,
            @Tag(4) Cause cause) {}

    @Override
    public String scopeKey() {
        return run.scope().key();
    }

    @Override
    public String namespace() {
        return run.scope().namespace();
    }
}
