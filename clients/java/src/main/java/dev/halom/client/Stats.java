package dev.halom.client;

/**
 * What a client has done so far. Every event is counted in exactly one of the first three.
 *
 * @param dropped refused, over the queue's bounds, or still unsent at close
 * @param failedReads reads and hints that Halom did not answer in time, or refused
 */
public record Stats(long sent, long queued, long dropped, long failedReads) {}
