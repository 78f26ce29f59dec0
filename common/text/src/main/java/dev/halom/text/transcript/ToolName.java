package dev.halom.text.transcript;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a tool's name says about it. A transcript has no schemas, so the name is all there is to go by. */
public final class ToolName {
    private static final Set<String> LOOKS = Set.of(
            "get",
            "list",
            "find",
            "search",
            "read",
            "fetch",
            "view",
            "show",
            "check",
            "lookup",
            "query",
            "describe",
            "retrieve",
            "grep",
            "glob",
            "ls",
            "cat",
            "calculate",
            "count");
    private static final Set<String> SCRATCH_PADS = Set.of("think", "thinking", "sequentialthinking", "todo", "plan");
    private static final Set<String> PRINTS_FILES = Set.of("read", "cat", "view", "grep", "tail", "log", "logs");
    private static final Set<String> SHELLS =
            Set.of("bash", "sh", "zsh", "shell", "terminal", "powershell", "exec", "execute", "run", "cmd", "command");
    private static final Set<String> DATABASES = Set.of("sql", "mysql", "psql", "sqlite", "postgres", "query");
    private static final Set<String> MEANS = Set.of("by", "via", "using");
    private static final Pattern VERSION = Pattern.compile("v\\d+");

    private ToolName() {}

    /** The words of the name, without an MCP server's prefix. */
    public static List<String> words(String tool) {
        List<String> words = new ArrayList<>();
        int prefixEnd = tool.lastIndexOf("__");
        int start = prefixEnd < 0 ? 0 : prefixEnd + 2;
        for (int end = start; end <= tool.length(); end++) {
            char c = end < tool.length() ? tool.charAt(end) : ' ';
            boolean parts = c > 'z' || !Character.isLetterOrDigit(c);
            boolean isHump = end > start && Character.isUpperCase(c) && !Character.isUpperCase(tool.charAt(end - 1));
            if (end > start && (parts || isHump)) {
                words.add(tool.substring(start, end).toLowerCase(Locale.ROOT));
            }
            start = parts ? end + 1 : isHump ? end : start;
        }
        return words;
    }

    public static boolean onlyLooks(String tool) {
        return words(tool).stream().limit(2).anyMatch(LOOKS::contains) || isScratchPad(tool);
    }

    /** A tool for the agent's own notes, which reaches nothing outside it. */
    public static boolean isScratchPad(String tool) {
        return words(tool).stream().limit(1).anyMatch(SCRATCH_PADS::contains);
    }

    public static boolean printsFiles(String tool) {
        return !Collections.disjoint(words(tool), PRINTS_FILES);
    }

    static boolean isShell(String tool) {
        return !Collections.disjoint(words(tool), SHELLS);
    }

    /** {@code execute_sql} takes a statement, though its name reads like a shell's. */
    static boolean isDatabase(String tool) {
        return !Collections.disjoint(words(tool), DATABASES);
    }

    /** Whether the names differ only in a version or a means, as do {@code find_user_by_email} and {@code find_user_by_phone}. */
    public static boolean samePurpose(String tool, String other) {
        List<String> purpose = purpose(tool);
        return !purpose.isEmpty() && purpose.equals(purpose(other));
    }

    /** Whether both act on the same kind of thing, which a name gives last. */
    public static boolean sameObject(String tool, String other) {
        List<String> one = purpose(tool);
        List<String> two = purpose(other);
        return !one.isEmpty() && !two.isEmpty() && one.get(one.size() - 1).equals(two.get(two.size() - 1));
    }

    private static List<String> purpose(String tool) {
        return words(tool).stream()
                .takeWhile(
                        word -> !MEANS.contains(word) && !VERSION.matcher(word).matches())
                .toList();
    }
}
