package dev.halom.query.read;

import dev.halom.formats.event.Cause;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.Kind;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.memory.lesson.ItemSource;
import dev.halom.memory.lesson.Rank;
import dev.halom.text.signature.Signatures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Translates a cause that this build found into the causes of a task type that was learned under another rules version.
 * That version's code is gone, so the wording that it stored is signed again with this build's rules.
 */
final class ResignedCauses {
    /** The best items are indexed first, so it is the rarest failures that do not fit. */
    static final int MAX_BYTES = 4 << 20;

    /** Starts the signature of output that names no error. All such causes share one wording, which says nothing. */
    private static final String UNEXPLAINED = "output ";

    private static final int BYTES_PER_WORDING = 300;
    private static final int MAX_CANDIDATES = 8;
    private static final int MAX_LINES = 8;

    /** A shorter part, such as "Failed", occurs in errors of every kind. */
    private static final int MIN_PART_WORDS = 3;

    private static final Pattern MASKS_AND_PUNCTUATION = Pattern.compile("<[A-Za-z_]+>|[^\\p{L}\\p{N}<]+|<");

    /**
     * A text that an item stores.
     *
     * @param signature the item's own
     * @param value the masked value that the text names, as it is stored; empty if it names none
     * @param subject what this build takes for that value
     * @param itemHasValues false if the item's rules masked no value, so that its fixes are stored under none
     */
    private record Wording(String signature, String value, String subject, boolean itemHasValues) {
        /** Whether the item's fixes for this wording are the ones for a cause. */
        boolean covers(Cause cause) {
            return !itemHasValues || (!value.isEmpty() && subject.equals(cause.subject()));
        }
    }

    private final Map<Long, List<Wording>> wordings = new HashMap<>();
    private int bytes;

    ResignedCauses(ItemSource items) {
        // The items of one cause mostly share their wording.
        Set<Long> signed = new HashSet<>();
        Predicate<Item> index = item -> {
            if (item.origin() == Kind.FAILURE) {
                add(item, item.statement().text(), "", signed);
                for (MaskedValue value : item.subjects()) {
                    if (value.isShown()) {
                        add(item, value.named(), value.value(), signed);
                    }
                }
            }
            return bytes < MAX_BYTES;
        };
        items.ranked(Rank.Shelf.LESSONS, Rank.Order.SCORE, index);
        items.ranked(Rank.Shelf.EMPTY, Rank.Order.SCORE, index);
    }

    private void add(Item item, String text, String value, Set<Long> signed) {
        String signature = item.statement().signature();
        if (!signed.add(Hashes.toLong(signature, text))) {
            return;
        }
        Cause cause = Signatures.of(text);
        Wording wording =
                new Wording(signature, value, cause.subject(), !item.subjects().isEmpty());
        keys(cause.signature(), text)
                .forEach(key ->
                        wordings.computeIfAbsent(key, any -> new ArrayList<>(1)).add(wording));
        bytes += BYTES_PER_WORDING
                + Character.BYTES
                        * (signature.length() + value.length() + cause.subject().length());
    }

    /** A masked text does not always sign as its error did, so its words are a key too. */
    private static Stream<Long> keys(String signature, String... texts) {
        Stream<Long> byWords = Stream.of(texts)
                .map(text -> MASKS_AND_PUNCTUATION.matcher(text).replaceAll("").toLowerCase(Locale.ROOT))
                .filter(words -> !words.isEmpty())
                .map(words -> Hashes.toLong("words", words));
        return Stream.concat(Stream.of(Hashes.toLong("signature", signature)), byWords);
    }

    /** The stored causes that it may be, likeliest first. The cause itself is one, as most signatures never change. */
    List<Cause> candidates(Cause cause) {
        Stream<Long> keys = cause.signature().startsWith(UNEXPLAINED)
                ? keys(cause.signature())
                : keys(cause.signature(), cause.named(), cause.masked());
        List<Wording> found = keys.flatMap(key -> wordings.getOrDefault(key, List.of()).stream())
                .toList();
        Stream<Cause> withSameValue = found.stream()
                .filter(wording -> wording.covers(cause))
                .map(wording -> as(cause, wording.signature(), wording.value()));
        Stream<Cause> others = found.stream().map(wording -> as(cause, wording.signature(), cause.subject()));
        return Stream.of(withSameValue.limit(MAX_CANDIDATES), Stream.of(cause), others.limit(MAX_CANDIDATES))
                .flatMap(causes -> causes)
                .distinct()
                .toList();
    }

    /** The candidates of an error's last lines and of their endings, since other rules may have read another part. */
    List<Cause> candidatesOfParts(String error) {
        List<String> lines =
                new ArrayList<>(error.lines().filter(line -> !line.isBlank()).toList());
        Collections.reverse(lines);
        return lines.stream()
                .limit(MAX_LINES)
                .distinct()
                .flatMap(line -> Stream.of(Signatures.of(line), ofEnding(line)))
                .filter(cause -> !cause.signature().startsWith(UNEXPLAINED)
                        && cause.masked().split(" ").length >= MIN_PART_WORDS)
                .flatMap(cause -> candidates(cause).stream())
                .distinct()
                .toList();
    }

    /** Programs end a line with "value: reason", so a reason that names no value takes the one before it. */
    private static Cause ofEnding(String line) {
        String[] parts = line.split(": ", -1);
        Cause reason = Signatures.of(parts[parts.length - 1]);
        return parts.length > 1 && reason.subject().isEmpty()
                ? as(reason, reason.signature(), parts[parts.length - 2].strip())
                : reason;
    }

    private static Cause as(Cause cause, String signature, String subject) {
        return new Cause(
                signature, cause.masked(), subject, cause.named(), cause.tone(), cause.wording(), cause.remedy());
    }

    /** An estimate of the heap that it holds. */
    int bytes() {
        return bytes;
    }
}
