package dev.halom.text.redaction;

import dev.halom.formats.util.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the account name in the path of a home folder, and the rest of the path where that is personal.
 *
 * <p>It reads the text as written, because decoding would take the start of {@code \Users\tom} for a tab.
 */
public final class HomePaths {
    private static final int MAX_ROOT_CHARS = 64;
    private static final int MAX_PATH_CHARS = 260;
    private static final int MAX_NAME_WORDS = 3;
    private static final int MAX_PATH_WORDS = 8;

    /** Every spelling of a home holds one of these, which are quicker to search for than a pattern. */
    private static final List<String> MARKERS =
            List.of("home", "sers", "SERS", "and Settings", "~", "HOME", "USERPROFILE");

    private static final String SLASH = "(?:[/\\\\]{1,8}+|%2F|%5C)";
    private static final String MOUNTS = "(?:" + SLASH + "(?:var|usr|export|nfs|net|data|host|host_mnt|run|desktop"
            + "|cygdrive|system|mnt|media|[a-z]|(?:mnt|media|volumes|wsl\\$|wsl\\.localhost)" + SLASH + "[\\w.-]++))";
    private static final String DRIVE = "[a-z](?::|%3A)";

    /** Matches up to where an account name starts or, if the group is empty, where the home itself ends. */
    private static final Pattern HOME =
            Pattern.compile("(?i)(?:(?<![\\w./\\\\%~-])|(?<=\\\\[nt])|(?<=\\s-[a-z]))(?:((?:file:)?(?:"
                    + SLASH + "?" + DRIVE + SLASH + "(?:users|documents and settings)|"
                    + MOUNTS + "{0,5}" + SLASH + "(?-i:home|Users)|"
                    + MOUNTS + "{0,4}" + SLASH + "[a-z]" + SLASH + "users)" + SLASH
                    + "|~(?=[a-z][\\w.-]{1,31}/[a-z.]))"
                    + "|(?:~|\\$HOME|\\$\\{HOME}|%USERPROFILE%|\\$env:USERPROFILE)(?=" + SLASH + "))");

    private static final Pattern SEPARATOR = Pattern.compile("(?i)" + SLASH);
    private static final Pattern ACCOUNT =
            Pattern.compile("<PERSON>|(?:[\\p{L}\\p{N}_]|%20|[.@~'-](?=[\\p{L}\\p{N}]))++");
    private static final Pattern PERSONAL_FOLDER = Pattern.compile("(?i)(?:(?:my )?documents|desktop|downloads|pictures"
            + "|photos|movies|videos|music|mail|onedrive(?: - [^/\\\\\\n]{1,40})?|dropbox|google drive|my drive"
            + "|library/(?:mobile documents|cloudstorage|mail|messages)|dokumente|documentos|bureau|escritorio)"
            + SLASH);
    private static final Pattern EXTENSION = Pattern.compile("\\.[A-Za-z][A-Za-z\\d]{0,4}$");
    private static final Pattern DOCUMENT =
            Pattern.compile("(?i)\\.(?:pdf|docx?|xlsx?|pptx?|od[ts]|rtf|eml|jpe?g|heic)$");

    /** The accounts of images and build machines, which name nobody. */
    private static final Set<String> SHARED_ACCOUNTS = Set.of(
            ("app user runner runneradmin node ubuntu debian ec2-user admin administrator jenkins circleci travis"
                            + " gitlab-runner vscode codespace jovyan vagrant linuxbrew sandbox agent appuser public"
                            + " shared default")
                    .split(" "));

    private HomePaths() {}

    /** The index after the first home folder in the text, without the separator that follows it, or -1. */
    public static int endOfHome(String text) {
        if (Lists.find(MARKERS, text::contains) == null) {
            return -1;
        }
        Matcher home = HOME.matcher(text);
        if (!home.find()) {
            return -1;
        }
        return home.group(1) == null ? home.end() : accountEnd(text, home.end());
    }

    static void find(String text, List<Span> spans) {
        for (String marker : MARKERS) {
            int done = 0;
            for (int at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, Math.max(done, at + 1))) {
                int end = at + marker.length();
                if (marker.equals("~") ? startsHome(text, end) : isOneOf(text, end, "/\\%}")) {
                    done = around(text, Math.max(done, at - MAX_ROOT_CHARS), end, spans);
                }
            }
        }
    }

    private static boolean startsHome(String text, int afterTilde) {
        return isOneOf(text, afterTilde, "/\\")
                || (afterTilde < text.length() && Character.isLetter(text.charAt(afterTilde)));
    }

    /** Looks for a home that holds the marker, and returns how far the text has been read. */
    private static int around(String text, int from, int markerEnd, List<Span> spans) {
        Matcher home = HOME.matcher(text)
                .region(from, Math.min(text.length(), markerEnd + "\\\\\\\\\\\\\\\\".length()))
                .useTransparentBounds(true);
        while (home.find() && home.start() < markerEnd) {
            if (home.end() >= markerEnd) {
                int homeEnd = home.group(1) == null ? home.end() : account(text, home.end(), spans);
                return belowHome(text, homeEnd, spans);
            }
        }
        return markerEnd;
    }

    private static int account(String text, int start, List<Span> spans) {
        int end = accountEnd(text, start);
        String name = text.substring(start, end);
        if (!name.isEmpty() && !name.startsWith("<") && !SHARED_ACCOUNTS.contains(name.toLowerCase(Locale.ROOT))) {
            spans.add(new Span(start, end, DataKind.PERSON));
        }
        return end;
    }

    /** A name goes on over a space to a capitalised word, or on Windows to any word that ends the folder's name. */
    private static int accountEnd(String text, int start) {
        Matcher word = ACCOUNT.matcher(text);
        int limit = Math.min(text.length(), start + MAX_PATH_CHARS);
        if (!word.region(start, limit).lookingAt()) {
            return start;
        }
        int end = word.end();
        boolean capitalised = Character.isUpperCase(text.charAt(start));
        boolean windows = isOneOf(text, start - 1, "\\");
        int next = end;
        for (int words = 1; words < MAX_NAME_WORDS + 1; words++) {
            next += text.startsWith("\\ ", next) ? 2 : text.startsWith(" ", next) ? 1 : limit;
            if (next >= limit || !word.region(next, limit).lookingAt() || text.charAt(next) == '<') {
                break;
            }
            capitalised &= Character.isUpperCase(text.charAt(next)) && !text.startsWith(":\\", word.end());
            boolean endsFolder = isOneOf(text, word.end(), windows ? "\\" : "/")
                    && (windows || Character.isUpperCase(text.charAt(next)));
            next = word.end();
            end = capitalised || endsFolder ? next : end;
        }
        return end;
    }

    /** The extension stays, since it is what makes {@code a.go:3:14:} a place in a source file. */
    private static int belowHome(String text, int homeEnd, List<Span> spans) {
        int limit = Math.min(text.length(), homeEnd + MAX_PATH_CHARS);
        Matcher separator = SEPARATOR.matcher(text).region(homeEnd, limit);
        if (!separator.lookingAt()) {
            return homeEnd;
        }
        Matcher folder = PERSONAL_FOLDER.matcher(text).region(separator.end(), limit);
        boolean personal = folder.lookingAt();
        int start = personal ? folder.end() : separator.end();
        int end = pathEnd(text, start, limit, personal);
        String path = text.substring(start, end);
        if (!path.isEmpty()
                && (personal || path.contains(" ") || DOCUMENT.matcher(path).find())) {
            Matcher extension = EXTENSION.matcher(path);
            int nameEnd = extension.find() && extension.start() > 0 ? start + extension.start() : end;
            spans.add(new Span(start, nameEnd, DataKind.REDACTED));
        }
        return end;
    }

    /** Unquoted, a path goes on over spaces only as far as a later word still looks like a part of it. */
    private static int pathEnd(String text, int start, int limit, boolean personal) {
        int end = wordEnd(text, start, limit);
        if (!personal
                && (text.startsWith(".", start) || text.substring(start, end).contains("bin/"))) {
            // What follows a program or a file of settings is a command's next argument.
            return end;
        }
        int wordStart = start;
        int next = end;
        for (int words = 1; words < MAX_PATH_WORDS && end > start && text.startsWith(" ", next); words++) {
            if (EXTENSION.matcher(text).region(wordStart, next).find() || isOneOf(text, next + 1, "/~$.")) {
                break;
            }
            wordStart = next + 1;
            next = wordEnd(text, wordStart, limit);
            String word = text.substring(wordStart, next);
            if (word.isEmpty() || (word.length() > 1 && word.startsWith("-")) || text.startsWith(":\\", next)) {
                break;
            }
            boolean closed = isOneOf(text, next, "'\"") || text.startsWith(": ", next) || next == text.length();
            boolean partOfPath =
                    SEPARATOR.matcher(word).find() || EXTENSION.matcher(word).find();
            if ((partOfPath
                            && (personal
                                    || end == wordStart - 1
                                    || DOCUMENT.matcher(word).find()))
                    || (closed && personal)) {
                end = next;
            }
        }
        return end;
    }

    private static int wordEnd(String text, int start, int limit) {
        int end = start;
        while (end < limit
                && (!isOneOf(text, end, " \t\r\n\"'`<>|:;,()[]&‘’“”") || text.startsWith("\\ ", end - 1))
                && !text.startsWith("\\\"", end)) {
            end++;
        }
        return end > start && text.charAt(end - 1) == '.' ? end - 1 : end;
    }

    private static boolean isOneOf(String text, int index, String choices) {
        return index >= 0 && index < text.length() && choices.indexOf(text.charAt(index)) >= 0;
    }
}
