package dev.halom.operations.erasure;

import dev.halom.formats.journal.Digest;
import dev.halom.formats.journal.JournalRecord;
import java.util.Set;
import java.util.function.Consumer;

/** A generation's journal and digests, which can be read more than once. Each reading sees the same records. */
interface History {
    /** The namespaces that the generation is known to have. */
    Set<String> namespaces();

    void journal(Consumer<JournalRecord> visitor);

    void digests(Consumer<Digest> visitor);
}
