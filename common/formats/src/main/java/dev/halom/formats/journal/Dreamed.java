package dev.halom.formats.journal;

import dev.halom.formats.id.Scope;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.DreamOutput;
import dev.halom.formats.tagged.Tag;
import java.util.List;

/**
 * A step in the life of a dream's output.
 *
 * @param operations the output; a later step that leaves them empty acts on the ones already recorded
 * @param costUsd what the dream cost; it counts once however many steps repeat it
 * @param generation the one whose ids the dream saw
 */
@Tag(5)
public record Dreamed(
        @Tag(1) Scope scope,
        @Tag(2) String dreamId,
        @Tag(3) DreamOutput.Step step,
        @Tag(4) List<DreamOperation> operations,
        @Tag(5) double costUsd,
        @Tag(6) int generation)
        implements Change {

    @Override
    public String scopeKey() {
        return scope.key();
    }

    @Override
    public String namespace() {
        return scope.namespace();
    }
}
