package dev.halom.common.access;

/** Each includes those before it. */
public enum Permission {
    /** Of a route that needs no key. No key has it. */
    OPEN,
    READ,
    WRITE,
    ADMIN
}
