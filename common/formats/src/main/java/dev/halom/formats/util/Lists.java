package dev.halom.formats.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Changed copies of the short immutable lists that stored records hold. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> plus(List<T> list, T element) {
        return with(list, list.size(), element);
    }

    /** With an element in one place, which may be just past the end. */
    @SuppressWarnings("unchecked") // The array holds nothing but the list's elements, and never leaves.
    private static <T> List<T> with(List<T> list, int place, T element) {
        Object[] changed = new Object[Math.max(list.size(), place + 1)];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = i == place ? element : list.get(i);
        }
        return (List<T>) List.of(changed);
    }

    /** Adds at the end, and drops from the start to stay within {@code max}. */
    public static <T> List<T> plusLatest(List<T> list, T element, int max) {
        return plus(list.subList(Math.max(0, list.size() - max + 1), list.size()), element);
    }

    /** Adds unless the element is there already or the list is full. */
    public static <T> List<T> plusIfNew(List<T> list, T element, int max) {
        return list.size() >= max || list.contains(element) ? list : plus(list, element);
    }

    /** Replaces an entry or adds one. In a full list the least supported gives way, and of those the oldest. */
    public static <T> List<T> put(List<T> list, @Nullable T known, T entry, int max, ToDoubleFunction<T> support) {
        if (known != null || list.size() < max) {
            return with(list, known == null ? list.size() : placeOf(list, known), entry);
        }
        List<T> changed = new ArrayList<>(list);
        changed.remove(placeOfWeakest(list, support));
        changed.add(entry);
        return List.copyOf(changed);
    }

    @SuppressWarnings("ReferenceEquality") // It was nearly always taken from the list, and entries are slow to compare.
    private static <T> int placeOf(List<T> list, T known) {
        for (int i = 0; i < list.size(); i++) {
            if (list.get(i) == known) {
                return i;
            }
        }
        return list.indexOf(known);
    }

    private static <T> int placeOfWeakest(List<T> list, ToDoubleFunction<T> support) {
        int weakest = 0;
        double least = support.applyAsDouble(list.get(0));
        for (int i = 1; i < list.size(); i++) {
            double each = support.applyAsDouble(list.get(i));
            if (Double.compare(each, least) < 0) {
                weakest = i;
                least = each;
            }
        }
        return weakest;
    }

    /** Drops the least supported entries, but never {@code kept}, until the sizes add up to no more than a limit. */
    public static <T> List<T> within(
            List<T> list, T kept, int maxSize, ToIntFunction<T> size, ToDoubleFunction<T> support) {
        List<T> rest = list;
        while (rest.size() > 1 && sum(rest, size) > maxSize) {
            rest = without(
                    rest, Collections.min(without(rest, kept::equals), Comparator.comparingDouble(support))::equals);
        }
        return rest;
    }

    private static <T> long sum(List<T> list, ToIntFunction<T> size) {
        long sum = 0;
        for (int i = 0; i < list.size(); i++) {
            sum += size.applyAsInt(list.get(i));
        }
        return sum;
    }

    public static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
        return list.isEmpty()
                ? List.of()
                : list.stream().filter(unwanted.negate()).toList();
    }

    public static <T> @Nullable T find(List<T> list, Predicate<T> wanted) {
        for (int i = 0; i < list.size(); i++) {
            T element = list.get(i);
            if (wanted.test(element)) {
                return element;
            }
        }
        return null;
    }
}
