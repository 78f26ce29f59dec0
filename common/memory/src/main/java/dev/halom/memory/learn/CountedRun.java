package dev.halom.memory.learn;

import dev.halom.formats.event.Labels;
import dev.halom.formats.event.Run;
import dev.halom.formats.id.Hashes;
import dev.halom.formats.id.Names;
import dev.halom.formats.item.Rules;
import dev.halom.formats.item.RunState;
import dev.halom.formats.item.Witnesses;
import dev.halom.formats.journal.Observed;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The run whose event is being learned: who it is, and what it has been counted for so far. */
final class CountedRun {
    private final Run run;
    private final Rules rules;
    private final Marks marks;
    private final List<String> labels;
    private final List<RunState.Credit> credits;
    private final int goal;
    private @Nullable Integer who;

    CountedRun(Observed observed, @Nullable RunState before, Rules rules) {
        this.run = observed.run();
        this.rules = rules;
        this.marks = new Marks(before == null ? List.of() : before.marks());
        this.labels = Labels.merge(before == null ? List.of() : before.labels(), run.labels());
        this.credits = new ArrayList<>(before == null ? List.of() : before.credits());
        String given = observed.facts().goal();
        this.goal = !given.isEmpty() ? Hashes.toInt(Names.sentence(given)) | 1 : before == null ? 0 : before.goal();
    }

    String id() {
        return run.id();
    }

    Rules rules() {
        return rules;
    }

    Marks marks() {
        return marks;
    }

    List<String> labels() {
        return labels;
    }

    int goal() {
        return goal;
    }

    List<RunState.Credit> credits() {
        return List.copyOf(credits);
    }

    void note(RunState.Credit credit) {
        if (credits.size() < RunState.MAX_CREDITS) {
            credits.add(credit);
        }
    }

    /** Notes that the run had earned a credit earlier than was known, and returns the credit as it was. */
    RunState.@Nullable Credit backdate(RunState.Credit earlier) {
        RunState.Credit known = Lists.find(
                credits,
                each -> each.worked()
                        && each.fix() == earlier.fix()
                        && each.subject() == earlier.subject()
                        && each.id().equals(earlier.id()));
        if (known == null || known.at() <= earlier.at()) {
            return null;
        }
        credits.set(credits.indexOf(known), earlier);
        return known;
    }

    /** The witnesses with this run among them, whatever its goal. */
    Witnesses joining(Witnesses others) {
        return others.enough() ? others : others.plus(new Witnesses.Witness(who(), who()), rules);
    }

    /** The same, but runs with one goal are one witness. */
    Witnesses joiningByGoal(Witnesses others) {
        return others.plus(new Witnesses.Witness(who(), goal == 0 ? who() : goal), rules);
    }

    private int who() {
        if (who == null) {
            who = run.subjects().isEmpty()
                    ? Hashes.toInt("run", run.id())
                    : Hashes.toInt("subject", run.subjects().get(0));
        }
        return who;
    }
}
