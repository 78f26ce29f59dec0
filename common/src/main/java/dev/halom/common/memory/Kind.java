package dev.halom.common.memory;

public enum Kind {
    DECISION,
    FAILURE,
    PATTERN
}
