package dev.halom.formats.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Everything that can change memory. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Observed.class, name = "observed"),
    @JsonSubTypes.Type(value = Curated.class, name = "curated"),
    @JsonSubTypes.Type(value = Authored.class, name = "authored"),
    @JsonSubTypes.Type(value = Imported.class, name = "imported"),
    @JsonSubTypes.Type(value = Dreamed.class, name = "dreamed"),
    @JsonSubTypes.Type(value = Folded.class, name = "folded")
})
public sealed interface Change permits Observed, Curated, Authored, Imported, Dreamed, Folded {
    /** The record's Kafka key. */
    String scopeKey();

    String namespace();
}
