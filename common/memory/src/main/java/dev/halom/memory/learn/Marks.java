package dev.halom.memory.learn;

import dev.halom.formats.item.Item;
import dev.halom.formats.item.RunState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The things that one run has been counted for, as hashes, so that it counts once for each. */
final class Marks {
    /** Their numbers are part of the stored hashes. */
    enum Of {
        SUBJECT(1),
        FIX(2),
        FIX_FOR_SUBJECT(3),
        SETBACK(4),
        WORDING(5),
        LOOK_UP(6),
        FAILED_CALL(7),
        WORKED_CALL(8),
        DISPUTE(9),
        FOLLOWED(10),
        CONFIRMED(11);

        private static final int ROOM = 64;

        private final int number;

        Of(int number) {
            this.number = number;
        }
    }

    private final Set<Long> marks;

    Marks(List<Long> stored) {
        marks = new LinkedHashSet<>(stored);
    }

    /** Whether it is new. */
    boolean add(Of kind, Item item) {
        return add(kind, item.serial(), 0, 0);
    }

    /**
     * Whether it is new. Once full, nothing is: a run may then count too little for a value, but never twice.
     *
     * @param owner an item's serial, or a hash of whatever else the thing belongs to
     */
    boolean add(Of kind, long owner, int subject, int thing) {
        return marks.size() < RunState.MAX_MARKS && marks.add(hash(kind, owner, subject, thing));
    }

    boolean has(Of kind, long owner, int subject, int thing) {
        return marks.contains(hash(kind, owner, subject, thing));
    }

    private static long hash(Of kind, long owner, int subject, int thing) {
        long what = ((long) subject << 32) | Integer.toUnsignedLong(thing);
        return what ^ ((owner * Of.ROOM + kind.number) * 0x9E3779B97F4A7C15L);
    }

    List<Long> all() {
        return List.copyOf(marks);
    }
}
