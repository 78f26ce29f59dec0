package dev.halom.formats.journal;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Terms;
import dev.halom.formats.tagged.Tag;
import java.util.Objects;

/**
 * An operator's word on an item, and on the items that are served as one line with it.
 *
 * @param content an edit's new line, or empty to leave it
 * @param fix an edit's new fix, or empty to leave it
 * @param generation the one whose ids the operator saw; admit fills it in
 */
@Tag(2)
public record Curated(
        @Tag(1) String namespace,
        @Tag(2) String itemId,
        @Tag(3) @JsonAlias(Curated.EXACT_ACTION) Curation.Action action,
        @Tag(4) String content,
        @Tag(5) String fix,
        @Tag(6) String by,
        @Tag(7) String reason,
        @Tag(8) int generation,
        @Tag(9) Terms terms)
        implements Change, Curation.Word {
    /** The name of the action on the curation topic, where a build that knows no terms would do something else. */
    static final String EXACT_ACTION = "exact_action";

    /** Format 1 has no terms. */
    public Curated {
        terms = Objects.requireNonNullElse(terms, Terms.NONE);
    }

    public Curated(
            String namespace,
            String itemId,
            Curation.Action action,
            String content,
            String fix,
            String by,
            String reason,
            int generation) {
        this(namespace, itemId, action, content, fix, by, reason, generation, Terms.NONE);
    }

    public Curated withTerms(Terms changed) {
        return new Curated(namespace, itemId, action, content, fix, by, reason, generation, changed);
    }

    public long muteMillis() {
        return terms.muteMillis();
    }

    boolean dependsOnTerms() {
        return terms.thisToolOnly() || terms.removesFix() || terms.resets();
    }

    @Override
    public String scopeKey() {
        return ItemIds.scopeKey(itemId);
    }
}
