package dev.halom.formats.journal;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Decision;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Outcome;
import dev.halom.formats.event.Phrase;
import dev.halom.formats.event.Run;
import dev.halom.formats.event.RunFacts;
import dev.halom.formats.id.FormerId;
import dev.halom.formats.id.Scope;
import java.util.List;

/** Reads format 1 of what runs reported: fields one after another, with no tags. Their order is the format. */
final class PackedJournal {
    static final int VERSION = 1;

    private static final List<Outcome> OUTCOMES = List.of(Outcome.UNKNOWN, Outcome.SUCCESS, Outcome.FAILURE);
    private static final List<Cause.Tone> TONES =
            List.of(Cause.Tone.SPECIFIC, Cause.Tone.NEEDS_SUBJECT, Cause.Tone.GENERIC, Cause.Tone.HARMLESS);

    private PackedJournal() {}

    static JournalRecord decode(byte[] bytes) {
        Unpacker in = new Unpacker(bytes);
        var unusedVersion = in.number();
        JournalRecord record = new JournalRecord(
                new Source(in.text(), (int) in.number(), in.number()),
                in.number(),
                new Observed(run(in), facts(in), in.list(() -> decision(in)), in.list(() -> failure(in))));
        in.requireEnd();
        return record;
    }

    private static Run run(Unpacker in) {
        return new Run(new Scope(in.text(), in.text()), in.text(), in.texts(), in.number());
    }

    private static RunFacts facts(Unpacker in) {
        return new RunFacts(
                in.choice(OUTCOMES),
                in.flag() ? Double.valueOf(Double.longBitsToDouble(in.number())) : null,
                in.number(),
                in.text(),
                in.text(),
                in.text(),
                in.texts(),
                in.texts());
    }

    private static Observed.SignedDecision decision(Unpacker in) {
        return new Observed.SignedDecision(
                in.text(), formerIds(in), new Decision(in.text(), in.text(), in.choice(OUTCOMES), in.number()));
    }

    private static Observed.SignedFailure failure(Unpacker in) {
        return new Observed.SignedFailure(
                in.text(),
                formerIds(in),
                new Failure(
                        in.text(),
                        in.text(),
                        in.text(),
                        in.list(() -> Phrase.of(in.text())),
                        in.text(),
                        in.flag(),
                        in.number()),
                cause(in));
    }

    private static Cause cause(Unpacker in) {
        String signature = in.text();
        String masked = in.text();
        return new Cause(signature, masked, in.text(), in.flag() ? in.text() : masked, in.choice(TONES));
    }

    private static List<FormerId> formerIds(Unpacker in) {
        return in.list(() -> new FormerId(in.text(), (int) in.number()));
    }
}
