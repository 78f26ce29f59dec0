package dev.halom.formats.id;

import java.util.regex.Pattern;

/**
 * An id is {@code <scope>-<identity><tool>}, all hashes. So it can be routed without state, and the items of one cause
 * across tools, its family, share a prefix.
 */
public final class ItemIds {
    private static final int IDENTITY_CHARS = 12;
    private static final int TOOL_CHARS = 8;
    private static final int FAMILY_CHARS = Scope.KEY_CHARS + 1 + IDENTITY_CHARS;
    private static final Pattern SHAPE = Pattern.compile("[0-9a-f]{14}-[0-9a-f]{20}");

    private ItemIds() {}

    public static String failure(String scopeKey, String tool, String signature) {
        return of(scopeKey, "failure", signature, tool);
    }

    public static String decision(String scopeKey, String content) {
        return of(scopeKey, "decision", Names.sentence(content), "");
    }

    /** A lesson that an operator or a dream wrote, or that was imported. */
    public static String pattern(String scopeKey, String content) {
        return of(scopeKey, "pattern", Names.sentence(content), "");
    }

    private static String of(String scopeKey, String origin, String identity, String tool) {
        return scopeKey + '-' + Hashes.hex(IDENTITY_CHARS, origin, identity) + Hashes.hex(TOOL_CHARS, tool);
    }

    /** The id of a family's item that has no tool. */
    public static String ofNoTool(String scopeKey, String identity) {
        return prefix(scopeKey) + identity + Hashes.hex(TOOL_CHARS, "");
    }

    public static boolean isWellFormed(String id) {
        return SHAPE.matcher(id).matches();
    }

    public static String scopeKey(String id) {
        return id.substring(0, Scope.KEY_CHARS);
    }

    /** The prefix of every item id in a scope. */
    public static String prefix(String scopeKey) {
        return scopeKey + '-';
    }

    /** The part of an id that is the same for one cause in every scope and tool. */
    public static String identity(String id) {
        return id.substring(Scope.KEY_CHARS + 1, FAMILY_CHARS);
    }

    public static String family(String id) {
        return id.substring(0, FAMILY_CHARS);
    }
}
