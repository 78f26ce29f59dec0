package dev.halom.formats.item;

import dev.halom.formats.tagged.Tag;
import java.util.List;

/**
 * What a dream's operation stands on, by what its runs reported and not by the model's word.
 *
 * @param runs how many of the cited runs, from the first, back it. Any others were only in view
 * @param failed how many of those failed; they come first
 * @param subject for a fix, the hash of the one masked value that it holds for, or 0 for all
 * @param labels for a fix, the labels that all its runs had
 */
public record Grounds(
        @Tag(1) int runs,
        @Tag(2) int failed,
        @Tag(3) int subject,
        @Tag(4) List<String> labels) {
    /** Of a lesson, which holds for every run. */
    public static Grounds of(int runs, int failed) {
        return new Grounds(runs, failed, 0, List.of());
    }
}
