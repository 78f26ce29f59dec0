package dev.halom.common.signature;

import java.util.ArrayList;
import java.util.List;

/** The words that the rules know, looked up in any case without copying them out of the text. */
final class Vocabulary {
    /** A word, its roles, and the known messages to try where it occurs. Changed only while the table loads. */
    static final class Word {
        final String text;
        final List<KnownMessage> messages = new ArrayList<>(0);
        private int roles;

        private Word(String text) {
            this.text = text;
        }

        boolean is(Role role) {
            return (roles & role.bit()) != 0;
        }
    }

    static final Word UNKNOWN = new Word("");

    private static final int SLOT_BITS = 12;
    private static final int MAX_WORD_CHARS = 32;
    private static final Word[] SLOTS = new Word[1 << SLOT_BITS];

    static {
        int role = 0;
        for (String line : Text.resource("words.txt")) {
            if (line.startsWith("[")) {
                role = Role.valueOf(line.substring(1, line.indexOf(']'))).bit();
            } else if (!line.isBlank() && !line.startsWith("#")) {
                for (String word : line.strip().split(" ")) {
                    add(word).roles |= role;
                }
            }
        }
        for (KnownMessage message : KnownMessage.load()) {
            add(message.keyword()).messages.add(message);
        }
    }

    private Vocabulary() {}

    static Word find(String text, int start, int end) {
        Word word = end - start > MAX_WORD_CHARS ? null : SLOTS[slot(text, start, end)];
        return word == null ? UNKNOWN : word;
    }

    /** The word made of the letters that start at the index. */
    static Word at(String text, int start) {
        return find(text, start, Text.skipLetters(text, start));
    }

    private static Word add(String word) {
        int slot = slot(word, 0, word.length());
        if (SLOTS[slot] == null) {
            SLOTS[slot] = new Word(word);
        }
        return SLOTS[slot];
    }

    private static int slot(String text, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = 31 * hash + Text.lower(text.charAt(i));
        }
        int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        while (SLOTS[slot] != null
                && !(SLOTS[slot].text.length() == end - start && Text.has(text, start, SLOTS[slot].text))) {
            slot = (slot + 1) & (SLOTS.length - 1);
        }
        return slot;
    }
}
