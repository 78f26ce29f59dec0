package dev.halom.memory.lesson;

import dev.halom.formats.event.Labels;
import dev.halom.formats.item.DreamOperation;
import dev.halom.formats.item.Grounds;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Overlay;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fixes that dreams gave. Like a mined fix, each holds only for the subject and the labels of its runs. */
final class DreamedFixes {
    private static final int MAX_LABELS_NAMED = 2;

    private DreamedFixes() {}

    /** The latest fix that the line can give, with its subject named first. Null if there is none. */
    static @Nullable Advice forLine(Item item, List<MaskedValue> shown, List<String> labels) {
        for (Overlay fix : latestFirst(item, labels)) {
            int subject = subjectOf(fix, shown);
            if (subject == MaskedValue.NONE) {
                return Advice.of(shown, text(fix, labels), Advice.Basis.NONE);
            }
            MaskedValue lead = Lists.find(shown, each -> each.hash() == subject);
            if (lead != null) {
                return new Advice(
                        Stream.concat(Stream.of(lead), shown.stream())
                                .distinct()
                                .toList(),
                        text(fix, labels),
                        shown.size() == 1 ? Advice.FOR_ALL : Advice.labelFor(lead),
                        List.of(),
                        Advice.Basis.NONE);
            }
        }
        return null;
    }

    /** Empty if none holds for this subject. */
    static String forSubject(Item item, List<MaskedValue> shown, int subject, List<String> labels) {
        Overlay fix = Lists.find(
                latestFirst(item, labels),
                each -> subjectOf(each, shown) == MaskedValue.NONE || subjectOf(each, shown) == subject);
        return fix == null ? "" : text(fix, labels);
    }

    /** A fix that was stored without its grounds was written for the line, which names the commonest subject. */
    private static int subjectOf(Overlay fix, List<MaskedValue> shown) {
        Grounds grounds = fix.grounds();
        return grounds != null
                ? grounds.subject()
                : shown.isEmpty() ? MaskedValue.NONE : shown.get(0).hash();
    }

    /** Without those that were earned under another value of one of the read's labels. */
    private static List<Overlay> latestFirst(Item item, List<String> labels) {
        List<Overlay> fixes = new ArrayList<>(0);
        for (Overlay overlay : item.overlays()) {
            if (overlay.type() == DreamOperation.Type.FIX
                    && unmatched(overlay, labels).stream()
                            .map(Labels::name)
                            .noneMatch(name -> labels.stream().map(Labels::name).anyMatch(name::equals))) {
                fixes.add(0, overlay);
            }
        }
        return fixes;
    }

    private static String text(Overlay fix, List<String> labels) {
        String origin = unmatched(fix, labels).stream()
                .limit(MAX_LABELS_NAMED)
                .map(Quoting::name)
                .collect(Collectors.joining(", "));
        return origin.isEmpty() ? fix.text() : fix.text() + FixChoice.ORIGIN + origin + ")";
    }

    /** The fix's labels that the read does not have. */
    private static List<String> unmatched(Overlay fix, List<String> labels) {
        Grounds grounds = fix.grounds();
        return grounds == null ? List.of() : Lists.without(grounds.labels(), labels::contains);
    }
}
