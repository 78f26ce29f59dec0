package dev.halom.formats.journal;

import dev.halom.formats.id.Scope;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;

/** One part of what stands for a task type's folded history. Its totals come first. */
@StoredFormat(2)
@Tag(6)
public record Folded(@Tag(1) Scope scope, @Tag(2) Summary summary) implements Change {
    @Override
    public String scopeKey() {
        return scope.key();
    }

    @Override
    public String namespace() {
        return scope.namespace();
    }

    public Folded with(Summary changed) {
        return new Folded(scope, changed);
    }
}
