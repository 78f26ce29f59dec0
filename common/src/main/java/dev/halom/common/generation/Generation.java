package dev.halom.common.generation;

import dev.halom.common.memory.Rules;

/** An application id, its topics and its frozen rules. */
public record Generation(int number, Rules rules, int partitions, State state, long createdAt) {
    public enum State {
        /** A replay is still copying its journal, and no consolidator runs it. */
        COPYING,
        /** Consolidators keep it up to date with the inputs, whether or not it is the active one. */
        FOLLOWING
    }

    public static final String STORE = "memory";

    public Generation in(State changed) {
        return new Generation(number, rules, partitions, changed, createdAt);
    }

    /** Whether this build signs and learns the way the generation does. */
    public boolean runsHere() {
        return rules.codeVersion() == Rules.CODE_VERSION;
    }

    public String applicationId() {
        return "halom.g" + number;
    }

    public String journal() {
        return applicationId() + ".journal";
    }

    public String lessons() {
        return applicationId() + ".lessons";
    }

    public String digests() {
        return applicationId() + ".digests";
    }

    /** Named by Kafka Streams. */
    public String changelog() {
        return applicationId() + "-" + STORE + "-changelog";
    }
}
