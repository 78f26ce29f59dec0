package dev.halom.text.signature;

import dev.halom.formats.event.Phrase;
import dev.halom.text.signature.Token.Kind;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a message as an agent should read it: its own words, with each value apart so that it can be counted. */
final class Wording {
    static final int MAX_CHARS = 320;
    private static final int MAX_VALUE_CHARS = 210;
    private static final String CUT = "…";

    /** What was used, out of what is allowed: "301/255". */
    private static final Pattern FRACTION = Pattern.compile("\\d{1,9}/\\d{1,9}");

    private Phrase phrase = Phrase.EMPTY;
    private int room;

    Wording(int maxChars) {
        this.room = maxChars;
    }

    static Phrase of(String message, List<Token> tokens) {
        Wording wording = new Wording(MAX_CHARS);
        int copied = 0;
        int i = 0;
        while (i < tokens.size() && wording.room >= 0) {
            Token token = tokens.get(i);
            int last = token.varies() ? lastOfList(message, tokens, i) : i;
            if (token.varies()) {
                wording.words(message.substring(copied, token.start)).value(message, tokens, i, last);
                copied = tokens.get(last).end;
            } else if (token.kind == Kind.TYPE) {
                wording.words(message.substring(copied, token.start));
                copied = token.shownStart(message);
            }
            i = last + 1;
        }
        return wording.words(message.substring(copied)).phrase();
    }

    /** Two values side by side may be the run's own and the limit, so only a name or a longer list is one value. */
    private static int lastOfList(String message, List<Token> tokens, int first) {
        int last = MaskedMessage.lastOfValue(message, tokens, first);
        Token token = tokens.get(first);
        boolean pair = last == first + 1 && token.kind != Kind.TIME && tokens.get(last).kind != Kind.TIME;
        boolean alike = token.kind == tokens.get(last).kind && token.kind != Kind.NUMBER && token.kind != Kind.ID;
        return pair && !alike ? first : last;
    }

    private void value(String message, List<Token> tokens, int first, int last) {
        Token token = tokens.get(first);
        String text = message.substring(token.start, tokens.get(last).end);
        int port = first == last ? Endpoints.startOfPort(message, token) : -1;
        if (port > 0) {
            String host = message.substring(token.start, port - 1);
            value(OwnData.isOwn(host) ? "" : host, Kind.ADDRESS.mask);
            words(":").value(message.substring(port, token.end), Kind.NUMBER.mask);
        } else if (text.contains("/") && FRACTION.matcher(text).matches() && !OwnData.isOwn(message, tokens, first)) {
            int slash = text.indexOf('/');
            value(text.substring(0, slash), Kind.NUMBER.mask).words("/");
            value(text.substring(slash + 1), Kind.NUMBER.mask);
        } else if (token.kind == Kind.URL && first == last) {
            url(text);
        } else {
            boolean allowed = MaskedMessage.listsAllowed(tokens, first) && (last > first || token.kind == Kind.LIST);
            boolean own = allowed
                    ? OwnData.isOwnList(text)
                    : OwnData.isOwn(message, tokens, first) || (last > first && OwnData.isOwnList(text));

            value(own ? OwnData.sharedPart(text) : Choices.shortened(text), kind(token, token.text(message)).mask);
        }
    }

    private static Kind kind(Token token, String text) {
        boolean path = token.kind == Kind.QUOTED && (text.startsWith("/", 1) || text.startsWith(":\\", 2));
        return path ? Kind.PATH : OwnData.isNumber(token, text) ? Kind.NUMBER : token.kind;
    }

    /** Runs often share a site and not the page. A query is a run's own. */
    Wording url(String url) {
        int host = url.indexOf("://") + "://".length();
        int query = Math.min(Chars.until(url, '?', host), Chars.until(url, '#', host));
        int path = Math.min(query, Chars.until(url, '/', host));
        String site = url.substring(0, path);
        value(OwnData.isOwn(site.replaceFirst(":\\d+$", "")) ? "" : site, Kind.URL.mask);
        String page = url.substring(path, query);
        return page.isEmpty() ? this : value(OwnData.isOwn(page) ? "" : page, '/' + CUT);
    }

    Wording words(String words) {
        if (room >= 0) {
            phrase = phrase.words(words.length() <= room ? words : Chars.headOfWords(words, room) + CUT);
            room -= words.length();
        }
        return this;
    }

    /**
     * An empty value is one that must never show. It still takes its place, so that the places of the later values are
     * the same in every run. For the same reason only masks count towards the length.
     */
    Wording value(String value, String mask) {
        if (room >= 0) {
            phrase = phrase.value(value.isEmpty() || value.length() > MAX_VALUE_CHARS ? mask : value, mask);
            room = Math.max(0, room - mask.length());
        }
        return this;
    }

    Wording then(Phrase more) {
        for (Phrase.Part part : more.parts()) {
            if (part.isValue()) {
                value(part.text(), part.mask());
            } else {
                words(part.text());
            }
        }
        return this;
    }

    Phrase phrase() {
        return phrase;
    }
}
