package dev.halom.formats.event;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/**
 * Words with values in them that may be one run's own. A value is shown once enough runs have had the same one in that
 * place, and until then its mask stands in. Runs agree on a phrase when its {@link #masked} text is equal.
 */
public record Phrase(@Tag(1) List<Part> parts) {
    /** @param mask empty for fixed words. For a value, what stands in for it, such as {@code <n>} */
    public record Part(@Tag(1) String text, @Tag(2) String mask) {
        public boolean isValue() {
            return !mask.isEmpty();
        }
    }

    public static final Phrase EMPTY = new Phrase(List.of());
    public static final int MAX_VALUES = 12;

    /** Format 1 kept a mined fix as a plain text. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Phrase of(String words) {
        return EMPTY.words(words);
    }

    /** With fixed words at its end. */
    public Phrase words(String words) {
        if (words.isEmpty()) {
            return this;
        }
        int last = parts.size() - 1;
        return last >= 0 && !parts.get(last).isValue()
                ? new Phrase(Lists.plus(
                        parts.subList(0, last), new Part(parts.get(last).text() + words, "")))
                : new Phrase(Lists.plus(parts, new Part(words, "")));
    }

    /** With a value at its end. Past {@link #MAX_VALUES} only the mask is kept. */
    public Phrase value(String value, String mask) {
        return parts.size() >= MAX_VALUES && values().size() >= MAX_VALUES
                ? words(mask)
                : new Phrase(Lists.plus(parts, new Part(value, mask)));
    }

    public Phrase then(Phrase more) {
        Phrase joined = this;
        for (Part part : more.parts) {
            joined = part.isValue() ? joined.value(part.text(), part.mask()) : joined.words(part.text());
        }
        return joined;
    }

    public boolean isEmpty() {
        return parts.isEmpty();
    }

    public List<String> values() {
        List<String> values = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).isValue()) {
                values.add(parts.get(i).text());
            }
        }
        return values;
    }

    /** With every value masked. */
    public String masked() {
        return showing(place -> false);
    }

    /** With every value in place. */
    public String full() {
        return showing(place -> true);
    }

    /** @param shown takes a value's place among {@link #values} */
    public String showing(IntPredicate shown) {
        StringBuilder text = new StringBuilder(128);
        int place = 0;
        for (Part part : parts) {
            text.append(!part.isValue() || shown.test(place++) ? part.text() : part.mask());
        }
        return text.toString();
    }

    /** With its places, but nothing in them. */
    public Phrase withoutValues() {
        Part[] emptied = new Part[parts.size()];
        Arrays.setAll(
                emptied, i -> parts.get(i).isValue() ? new Part("", parts.get(i).mask()) : parts.get(i));
        return new Phrase(List.of(emptied));
    }

    /** With each part's text changed. */
    public Phrase map(UnaryOperator<String> change) {
        return new Phrase(parts.stream()
                .map(part -> new Part(change.apply(part.text()), part.mask()))
                .toList());
    }
}
