package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;

/**
 * How an operator's word is to be taken. The first release journalled none of this, and its words mean {@link #NONE}.
 *
 * @param ticket a number by which the sender finds the change in the item's history, or 0
 * @param thisToolOnly whether it leaves the same cause in other tools alone
 * @param removesFix whether the item is to offer no fix, not even one that runs teach
 * @param keepsFix whether a reworded line is still followed by the fix that runs teach
 * @param resets whether earlier edits are dropped first
 * @param revision of the words that the operator saw, or 0 to change whatever is there
 * @param muteMillis for how long a mute silences the item's alerts; 0 ends one
 */
public record Terms(
        @Tag(1) long ticket,
        @Tag(2) boolean thisToolOnly,
        @Tag(3) boolean removesFix,
        @Tag(4) boolean keepsFix,
        @Tag(5) boolean resets,
        @Tag(6) long revision,
        @Tag(7) long muteMillis) {
    public static final Terms NONE = new Terms(0, false, false, false, false, 0);

    public Terms(
            long ticket, boolean thisToolOnly, boolean removesFix, boolean keepsFix, boolean resets, long revision) {
        this(ticket, thisToolOnly, removesFix, keepsFix, resets, revision, 0);
    }
}
