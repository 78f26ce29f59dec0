package dev.halom.client;

/** Halom refused a key, an event or a read, so trying again would not help. Only a strict client throws it. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    RefusedException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The HTTP status, or 0 for an event that the client could not send at all. */
    public int status() {
        return status;
    }
}
