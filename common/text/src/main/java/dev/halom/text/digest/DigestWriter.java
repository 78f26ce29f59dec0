package dev.halom.text.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.util.Lists;
import dev.halom.formats.util.Texts;
import dev.halom.text.fix.FixMiner;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.transcript.Step;
import dev.halom.text.transcript.Step.Call;
import dev.halom.text.transcript.Step.Said;
import dev.halom.text.transcript.Transcript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits a run into a share of its size, by keeping the fragments of its steps that say the most. */
final class DigestWriter {
    private static final double SHARE = 0.25;

    /** A short run would lose its sense at that share, and costs little whole. */
    private static final int MIN_BUDGET_BYTES = 2000;

    private static final int MAX_POLICY_BYTES = 24 * 1024;

    /** More lines than this cannot fit, so they are not worth redacting. */
    private static final int MAX_LINES = 3000;

    /** What is split of all steps together, and of one. */
    private static final int MAX_SPLIT_BYTES = 2 << 20;

    private static final int MAX_STEP_BYTES = 48 * 1024;

    /** What a line takes besides its label and fragments, at most. */
    private static final int LINE_BYTES = 12;

    /** A fragment is a repeat if this share of its runs of three words have been kept already. */
    private static final double REPEATED = 0.85;

    /** @param sure whether it is kept even past the digest's share */
    private record Bid(DigestLine line, DigestLine.Part part, int index, boolean sure, double worth) {
        /** Among equals, those nearest to the run's end win. */
        static int bestFirst(Bid one, Bid other) {
            if (one.sure != other.sure) {
                return one.sure ? -1 : 1;
            }
            int order = one.sure ? one.line.importance.compareTo(other.line.importance) : 0;
            order = order != 0 ? order : Double.compare(other.worth, one.worth);
            return order != 0 ? order : Integer.compare(other.line.place, one.line.place);
        }
    }

    private final List<DigestLine> lines;
    private final List<Bid> bids = new ArrayList<>();

    private DigestWriter(List<DigestLine> lines) {
        this.lines = lines;
        Relevance relevance = new Relevance(lines);
        for (DigestLine line : lines) {
            bid(line, line.words, line.importance.words, relevance.ofWords(line));
            bid(line, line.result, line.importance.result, relevance.ofResult(line));
        }
        bids.sort(Bid::bestFirst);
    }

    static String of(Transcript transcript, Redactor redactor) {
        List<Step> steps = transcript.steps();
        KnownNames names = new KnownNames(transcript.calls(), redactor);
        List<Step> instructions = steps.stream()
                .takeWhile(step -> step instanceof Said said && said.speaker() == Step.Speaker.SYSTEM)
                .toList();
        String policy = policy(instructions, names);

        Importance[] ranks = Importance.of(steps, transcript.calls(), FixMiner.recoveries(transcript, redactor));
        int[] times = Repeats.count(steps);
        int stepBytes = Math.min(MAX_STEP_BYTES, MAX_SPLIT_BYTES / Math.min(MAX_LINES, steps.size() + 1));
        List<DigestLine> lines = IntStream.range(instructions.size(), steps.size())
                .filter(place -> times[place] > 0)
                .boxed()
                .sorted(Comparator.<Integer, Importance>comparing(place -> ranks[place])
                        .thenComparingInt(place -> Math.min(place, steps.size() - 1 - place)))
                .limit(MAX_LINES)
                .sorted()
                .map(place -> new DigestLine(place, ranks[place], steps.get(place), names::redact, stepBytes))
                .toList();
        lines.forEach(line -> line.times = times[line.place]);
        DigestWriter digest = new DigestWriter(lines);
        int budget = (int) Math.max(
                MIN_BUDGET_BYTES,
                SHARE * steps.stream().mapToLong(DigestWriter::chars).sum());

        // Cutting and joining can make new matches, so the whole is redacted again, which may lengthen it.
        for (int cap = Transcript.MAX_DIGEST_BYTES - bytes(policy); ; cap = cap * 7 / 8) {
            digest.keep(Math.min(budget, cap), cap);
            String text = redactor.redact((policy + digest.render(steps.size() - instructions.size())).stripTrailing());
            if (bytes(text) <= Transcript.MAX_DIGEST_BYTES || cap == 0) {
                return Texts.keepEnds(text, Transcript.MAX_DIGEST_BYTES);
            }
        }
    }

    /** The system prompt takes none of the run's share, because a dream sends it once for all its runs. */
    private static String policy(List<Step> instructions, KnownNames names) {
        String text = instructions.stream()
                .distinct()
                .map(step -> names.redact(((Said) step).text()))
                .collect(Collectors.joining("\n"));
        String line = text.lines()
                .map(Fragments::oneLine)
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining(Digests.LINE_END));
        return line.isEmpty() ? "" : Digests.POLICY + Fragments.oneLine(Texts.keepEnds(line, MAX_POLICY_BYTES)) + '\n';
    }

    /** Each further fragment of one step is worth less, so that a long step does not crowd out the others. */
    private void bid(DigestLine line, DigestLine.Part part, Importance.Claim claim, double[] values) {
        Integer[] bestFirst = new Integer[values.length];
        Arrays.setAll(bestFirst, i -> i);
        Arrays.sort(bestFirst, (one, other) -> Double.compare(values[other], values[one]));
        int chars = 0;
        for (int index : bestFirst) {
            int length = part.fragments.get(index).text().length();
            double worth = claim.weight() * values[index] / (1 + (chars + length / 2.0) / claim.halfAtChars());
            bids.add(new Bid(line, part, index, chars < claim.sureChars(), worth));
            chars += length;
        }
    }

    private void keep(int budget, int cap) {
        lines.forEach(line -> {
            line.words.kept.clear();
            line.result.kept.clear();
        });
        Set<Integer> said = new HashSet<>();
        int used = 0;
        for (Bid bid : bids) {
            DigestLine line = bid.line();
            Fragment fragment = bid.part().fragments.get(bid.index());
            boolean isWords = bid.part().equals(line.words);
            // A result means nothing without the start of its call.
            boolean needsCall = !isWords && line.words.kept.isEmpty() && !line.words.fragments.isEmpty();
            int cost = bytes(fragment.text())
                    + fragment.under().length() / 2
                    + 2
                    + (line.isKept() ? 0 : line.label.length() + LINE_BYTES)
                    + (needsCall ? bytes(line.words.fragments.get(0).text()) : 0);
            if (bid.part().kept.get(bid.index()) || used + cost > (bid.sure() ? cap : budget)) {
                continue;
            }
            List<Integer> phrases = phrases(fragment, line.place);
            boolean mayRepeat = (bid.sure() && line.importance != Importance.PROPOSAL)
                    || line.importance == Importance.REPLY
                    || (isWords && line.step instanceof Call);
            if (mayRepeat || phrases.stream().filter(said::contains).count() < REPEATED * phrases.size()) {
                bid.part().kept.set(bid.index());
                if (needsCall) {
                    line.words.kept.set(0);
                }
                said.addAll(phrases);
                used += cost;
            }
        }
    }

    /** A word or two, such as "ok", are a repeat only within their own step. */
    private static List<Integer> phrases(Fragment fragment, int place) {
        List<String> words = fragment.words();
        if (words.size() < 3) {
            return List.of(Objects.hash(place, fragment.under(), fragment.text()));
        }
        List<Integer> phrases = new ArrayList<>(words.size());
        for (int end = 2; end < words.size(); end++) {
            phrases.add(31
                            * (31 * words.get(end - 2).hashCode()
                                    + words.get(end - 1).hashCode())
                    + words.get(end).hashCode());
        }
        return phrases;
    }

    /** Steps that differed only in what was left out are counted too, and not written again. */
    private String render(int stepCount) {
        StringBuilder text = new StringBuilder();
        List<DigestLine> kept = Lists.without(lines, line -> !line.isKept());
        List<String> rendered = kept.stream().map(DigestLine::render).toList();
        int times = 0;
        for (int i = 0; i < kept.size(); i++) {
            times += kept.get(i).times;
            if (i == kept.size() - 1 || !rendered.get(i + 1).equals(rendered.get(i))) {
                text.append(rendered.get(i)).append(times > 1 ? " (" + times + " times)\n" : "\n");
                times = 0;
            }
        }
        int leftOut = stepCount - kept.stream().mapToInt(line -> line.times).sum();
        return text + (leftOut > 0 && !kept.isEmpty() ? "(" + leftOut + " lesser steps left out)" : "");
    }

    private static long chars(Step step) {
        if (step instanceof Call call) {
            return (long) call.arguments().toString().length()
                    + call.result().text().length();
        }
        return ((Said) step).text().length();
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
