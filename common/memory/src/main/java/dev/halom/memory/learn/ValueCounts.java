package dev.halom.memory.learn;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.item.Item;
import dev.halom.formats.item.MaskedValue;
import dev.halom.formats.item.Score;
import dev.halom.formats.item.Witnesses;
import dev.halom.formats.item.Wording;
import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Counts the values that a failure's runs had, and keeps the text of those that enough of them share. */
final class ValueCounts {
    private static final int MAX_SUBJECTS = 32;
    private static final int MAX_WORDINGS = 12;
    private static final int MAX_WORDING_CHARS = 10_000;
    private static final int MAX_VALUES_A_PLACE = 3;
    private static final int MAX_VALUE_CHARS = 240;

    private ValueCounts() {}

    static Item learn(Item item, Cause cause, CountedRun run, long at) {
        int subject = MaskedValue.hashOf(cause.subject());
        Item learned = item;
        if (subject != MaskedValue.NONE && run.marks().add(Marks.Of.SUBJECT, item.serial(), subject, 0)) {
            learned = learned.withSubjects(countSubject(item.subjects(), subject, cause, run));
        }
        if (cause.wording().isEmpty()) {
            return learned;
        }
        // Also across subjects, since the subject may be a run's own while a limit beside it is not.
        List<Wording> wordings = item.findings().wordings();
        int frame = Hashes.toInt(cause.wording().masked());
        for (int each : new int[] {MaskedValue.NONE, subject}) {
            if (run.marks().add(Marks.Of.WORDING, item.serial(), each, frame)) {
                wordings = countWording(wordings, each, frame, cause.wording(), run, at);
            }
        }
        return learned.withFindings(item.findings().withWordings(wordings));
    }

    private static List<MaskedValue> countSubject(List<MaskedValue> subjects, int hash, Cause cause, CountedRun run) {
        MaskedValue known = Lists.find(subjects, subject -> subject.hash() == hash);
        long runs = known == null ? 1 : known.runs() + 1;
        Witnesses witnesses = run.joining(known == null ? Witnesses.NONE : known.witnesses());
        boolean shown = witnesses.enough();
        MaskedValue counted = known != null && known.isShown()
                ? new MaskedValue(hash, runs, known.value(), known.named(), witnesses)
                : new MaskedValue(hash, runs, shown ? cause.subject() : "", shown ? cause.named() : "", witnesses);
        return Lists.put(subjects, known, counted, MAX_SUBJECTS, subject -> (double) subject.runs());
    }

    private static List<Wording> countWording(
            List<Wording> wordings, int subject, int frameHash, Phrase phrase, CountedRun run, long at) {
        List<String> values = phrase.values();
        Wording known = Lists.find(
                wordings,
                each -> each.subject() == subject
                        && each.frame().hash() == frameHash
                        && each.places().size() == values.size());
        Wording.Shared frame = count(known == null ? null : known.frame(), frameHash, "", run, at);
        List<Wording.Place> places = new ArrayList<>();
        for (String value : values) {
            List<Wording.Shared> seen = known == null
                    ? List.of()
                    : known.places().get(places.size()).values();
            int hash = Hashes.toInt(value);
            Wording.Shared same = Lists.find(seen, each -> each.hash() == hash);
            places.add(new Wording.Place(Lists.put(
                    seen,
                    same,
                    count(same, hash, Texts.shorten(value, MAX_VALUE_CHARS), run, at),
                    MAX_VALUES_A_PLACE,
                    each -> strength(each, run))));
        }
        Wording counted = new Wording(
                subject, frame, frame.witnesses().enough() ? shown(known, phrase) : Phrase.EMPTY, List.copyOf(places));
        ToDoubleFunction<Wording> strength = each -> strength(each.frame(), run);
        List<Wording> changed = Lists.put(wordings, known, counted, MAX_WORDINGS, strength);
        return known != null && chars(counted) <= chars(known)
                ? changed
                : Lists.within(changed, counted, MAX_WORDING_CHARS, ValueCounts::chars, strength);
    }

    /** The known one where it is the same, so that a hot item does not hold on to each event's own copy. */
    private static Phrase shown(@Nullable Wording known, Phrase phrase) {
        Phrase frame = phrase.withoutValues();
        return known != null && known.phrase().equals(frame) ? known.phrase() : frame;
    }

    private static Wording.Shared count(
            Wording.@Nullable Shared known, int hash, String text, CountedRun run, long at) {
        Witnesses witnesses = run.joining(known == null ? Witnesses.NONE : known.witnesses());
        Score score = (known == null ? Score.ZERO : known.score())
                .plus(1, at, run.rules().scoreHalfLifeMillis());
        String kept = known != null && known.text().equals(text) ? known.text() : text;
        return new Wording.Shared(hash, score, witnesses, witnesses.enough() ? kept : "");
    }

    private static double strength(Wording.Shared shared, CountedRun run) {
        return shared.score().rank(run.rules().scoreHalfLifeMillis());
    }

    private static int chars(Wording wording) {
        int chars = 0;
        for (Phrase.Part part : wording.phrase().parts()) {
            chars += part.text().length() + part.mask().length();
        }
        for (Wording.Place place : wording.places()) {
            for (Wording.Shared value : place.values()) {
                chars += value.text().length();
            }
        }
        return chars;
    }
}
