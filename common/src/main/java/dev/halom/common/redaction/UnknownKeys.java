package dev.halom.common.redaction;

import static dev.halom.common.redaction.Scan.NOTHING;

/** Keys in no listed format, told from ids and hashes by their labels, their randomness and the words before them. */
final class UnknownKeys {
    private static final int MIN_WITH_CUE = 16;
    private static final int MIN_WITH_PREFIX = 20;
    private static final int MIN_BARE = 24;
    /** Object ids in the style of {@code cus_…} stay below this, and keys in that style do not. */
    private static final int MIN_WITH_OBJECT_PREFIX = 28;

    private static final int MIN_SINGLE_CASE = 32;
    private static final int ULID_LENGTH = 26;
    private static final int MAX_LABEL = 12;
    static final long SECRET_CUES = Cue.anyOf(Cue.PASSWORD, Cue.CREDENTIAL, Cue.TOKEN, Cue.KEY);
    private static final long CONTEXT = SECRET_CUES | Cue.IDENTIFIER.bit;

    private UnknownKeys() {}

    static boolean isKey(Scan scan, int start, int end) {
        Text text = scan.text;
        int body = start;
        long labels = 0;
        for (int next = labelEnd(text, body, end); next != NOTHING; next = labelEnd(text, body, end)) {
            labels |= Lexicon.cues(text, body, next) | Credentials.cuesOfEnding(text, next);
            labels |= next - body > 6 && text.endsWithIgnoringCase(next, "key") ? Cue.KEY_PREFIX.bit : 0;
            body = text.skip(next, Text.JOINER, end);
            if (Randomness.isUuid(text, body, end)) {
                return Cue.KEY_PREFIX.in(Lexicon.cues(text, start, next));
            }
        }
        boolean symbol = text.at(start - 1) == '$' || text.startsWith(start - 1, "_Z");
        boolean live = text.endsWithIgnoringCase(body, "_live_") && !Cue.ID_PREFIX.in(labels);
        if (live && longestPart(text, body, end) >= MAX_LABEL && Randomness.looksGenerated(text, body, end)) {
            return true;
        }
        if (end - body < MIN_WITH_CUE
                || symbol
                || isFileName(text, end)
                || !Randomness.looksGenerated(text, body, end)) {
            return false;
        }
        boolean dense = isDense(text, body, end);
        if (!dense && longestPart(text, body, end) < MIN_WITH_CUE) {
            return Randomness.isUuid(text, start, end) && isCalledSecret(scan, start, end);
        }
        boolean labelledKey =
                (labels & SECRET_CUES) != 0 || (Cue.KEY_PREFIX.in(labels) && end - body >= MIN_WITH_PREFIX);
        if (labelledKey && !Cue.PUBLIC_QUALIFIER.in(labels)) {
            return true;
        }
        boolean namedAsId = scan.trail.nearest(CONTEXT, 1, start) == Cue.IDENTIFIER.bit;
        if (namedAsId
                || Cue.ID_PREFIX.in(labels)
                || (!dense && (Cue.HASH_PREFIX.in(labels) || Cue.IDENTIFIER.in(labels)))) {
            return false;
        }
        if (isHash(text, body, end)) {
            return longestPart(text, body, end) >= MIN_SINGLE_CASE
                    && (body > start ? isVendorPrefix(text, start, body) : isCalledSecret(scan, start, end));
        }
        boolean cued = (scan.trail.nearest(CONTEXT, 2, start) & SECRET_CUES) != 0;
        int length = dense ? end - body : longestPart(text, body, end);
        return length >= (cued ? MIN_WITH_PREFIX : minLength(text, start, body, end, dense));
    }

    /** How long a random body must be when nothing but its form says that it is a key. */
    private static int minLength(Text text, int start, int body, int end, boolean dense) {
        if (body == start) {
            return dense ? MIN_BARE : MIN_SINGLE_CASE;
        }
        if (!dense) {
            return ULID_LENGTH + 1;
        }
        boolean objectId = text.at(body - 1) == '_'
                && text.skip(start, Text.LOWER, start + 5) == body - 1
                && text.skip(body, Text.ALNUM, end) == end;
        return objectId ? MIN_WITH_OBJECT_PREFIX : MIN_WITH_PREFIX;
    }

    /** Vendors abbreviate. A whole word before a hash names a build or a file. */
    private static boolean isVendorPrefix(Text text, int start, int body) {
        int firstEnd = text.skip(start, Text.ALNUM, body);
        if (firstEnd - start <= 3 || Randomness.isMixedCase(text.typesIn(start + 1, firstEnd))) {
            return true;
        }
        boolean word = text.skip(start, Text.LETTER, body) == firstEnd && Randomness.isWord(text, start, firstEnd);
        return text.at(body - 1) == '_' ? !word || firstEnd - start <= 5 : !word && firstEnd - start <= 8;
    }

    /** A hash or a UUID is a secret only if its sentence calls it one, before it or as in "… is not a valid token". */
    private static boolean isCalledSecret(Scan scan, int start, int end) {
        Text text = scan.text;
        boolean adjoining = !Cue.COMMON.in(scan.trail.cues(0)) || Cue.FILLER.in(scan.trail.cues(0));
        if (adjoining && Cue.CREDENTIAL.in(scan.trail.nearest(CONTEXT | Cue.ROLE.bit, 4, start))) {
            return true;
        }
        int i = text.skip(end, Text.QUOTE, end + 1);
        if (!text.startsWith(i, " is not a") && !text.startsWith(i, " is an")) {
            return false;
        }
        long cues = 0;
        for (int words = 0;
                words < 7 && text.at(i) == ' ' && !Cue.CREDENTIAL.in(cues) && !Cue.TOKEN.in(cues);
                words++) {
            int wordEnd = text.skip(i + 1, Text.LETTER, i + MAX_LABEL);
            cues = Cue.after(cues, Lexicon.cues(text, i + 1, wordEnd));
            i = wordEnd;
        }
        return Cue.CREDENTIAL.in(cues) || Cue.TOKEN.in(cues);
    }

    /** The end of a leading part such as {@code live}, {@code v1} or {@code API}, if one starts here. */
    private static int labelEnd(Text text, int start, int end) {
        int partEnd = text.skip(start, Text.ALNUM, end);
        if (partEnd == start || partEnd == end || !text.is(partEnd, Text.JOINER)) {
            return NOTHING;
        }
        boolean label = partEnd - start <= MAX_LABEL
                && text.is(start, Text.LETTER)
                && !Randomness.isMixedCase(text.typesIn(start + 1, partEnd));
        boolean coded =
                partEnd - start > 6 && text.has(start, partEnd, Text.DIGIT) && text.has(start + 1, partEnd, Text.UPPER);
        return !coded && (label || !Randomness.looksRandom(text, start, partEnd)) ? partEnd : NOTHING;
    }

    private static boolean isFileName(Text text, int end) {
        int extension = text.skipBack(end, Text.ALNUM, MAX_LABEL);
        return text.at(extension - 1) == '.' && Cue.EXTENSION.in(Lexicon.cues(text, extension, end));
    }

    private static int longestPart(Text text, int start, int end) {
        int longest = 0;
        for (int i = start; i < end; i++) {
            int partEnd = text.skip(i, Text.ALNUM, end);
            longest = Math.max(longest, partEnd - i);
            i = partEnd;
        }
        return longest;
    }

    /** Whether case changes all through, unlike in a timestamp or a model's name, and separators are rare. */
    private static boolean isDense(Text text, int start, int end) {
        int capitals = 0;
        int small = 0;
        int joiners = 0;
        for (int i = start; i < end; i++) {
            capitals += text.is(i, Text.UPPER) ? 1 : 0;
            small += text.is(i, Text.LOWER) ? 1 : 0;
            joiners += text.is(i, Text.JOINER) ? 1 : 0;
        }
        return Math.min(capitals, small) >= Math.max(3, (end - start) / 16) && joiners <= 1 + (end - start) / 8;
    }

    /** Whether every long part is hex, allowing for a mark in front. */
    private static boolean isHash(Text text, int start, int end) {
        for (int i = start; i < end; i++) {
            int partEnd = text.skip(i, Text.ALNUM, end);
            if (partEnd - i >= MAX_LABEL && text.skip(i + markLength(text, i), Text.HEX, partEnd) < partEnd) {
                return false;
            }
            i = partEnd;
        }
        return longestPart(text, start, end) >= MIN_WITH_CUE;
    }

    /** The {@code 0x} of an address, the two capitals of a resource id, or the {@code g} of a Git description. */
    private static int markLength(Text text, int start) {
        return text.startsWith(start, "0x") || text.is(start, Text.UPPER) ? 2 : 1;
    }
}
