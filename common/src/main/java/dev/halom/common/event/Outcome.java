package dev.halom.common.event;

public enum Outcome {
    SUCCESS,
    FAILURE,
    UNKNOWN
}
