package dev.halom.client;

/** How a run or a decision turned out. */
public enum Outcome {
    SUCCESS,
    FAILURE
}
