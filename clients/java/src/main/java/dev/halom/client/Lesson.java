package dev.halom.client;

/**
 * One line of memory.
 *
 * @param kind {@code pattern}, {@code failure} or {@code decision}
 * @param runs how many runs it came from
 */
public record Lesson(String id, String kind, String content, long runs) {}
