package dev.halom.text.signature;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import dev.halom.text.signature.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Gives every way of reporting one status from one service the same cause. */
final class HttpStatus {
    private static final int MAX_SERVICE_WORDS = 2;
    /** A type named with only these, such as {@code HTTPStatusError}, carries any status and adds nothing to it. */
    private static final String[] CARRIER_PARTS = {
        "http", "api", "status", "code", "response", "request", "client", "server", "web", "error", "exception"
    };

    private HttpStatus() {}

    static Cause cause(String message, List<Token> tokens, Token status) {
        String code = status.text(message);
        String reason = reason(Integer.parseInt(code));
        String[] statusWords = Chars.lower(join(code, reason)).split(" ");
        List<Token> telling = new ArrayList<>();
        String service = "";
        for (Token token : tokens) {
            if (token.kind == Kind.URL || (token.kind == Kind.WORD && Chars.has(message, token.start, "api."))) {
                service = service.isEmpty() ? service(token.text(message)) : service;
            } else if (!token.varies() && token.kind != Kind.ASIDE && !isFiller(message, token, statusWords)) {
                telling.add(token);
            }
        }
        String words = MaskedMessage.signature(message, telling);
        if (words.equals(service)) {
            service = "";
        }
        String signature = join(join("http " + code, service), words);
        if (!namesOnlyService(message, tokens, telling, status)) {
            Cause worded = MaskedMessage.of(message, tokens);
            return Causes.of(
                    signature, worded.masked(), worded.subject(), worded.named(), Tone.SPECIFIC, worded.wording());
        }
        String name = service;
        for (Token token : telling) {
            name = join(name, token.text(message));
        }
        String masked = join(join(name, "HTTP " + code), reason);
        Cause cause =
                Causes.plain(signature, Character.toUpperCase(masked.charAt(0)) + masked.substring(1), Tone.SPECIFIC);
        return tokens.stream()
                .filter(token -> token.kind == Kind.URL)
                .findFirst()
                .map(url -> new Wording(Wording.MAX_CHARS)
                        .words(cause.masked() + " for ")
                        .url(url.text(message)))
                .map(wording -> Causes.worded(cause, wording.phrase(), Tone.SPECIFIC))
                .orElse(cause);
    }

    private static boolean isFiller(String message, Token token, String[] statusWords) {
        if (token.is(Role.HTTP_FILLER)) {
            return true;
        }
        if (token.kind == Kind.TYPE) {
            String type = Chars.lower(message.substring(token.shownStart(message), token.end));
            for (String part : CARRIER_PARTS) {
                type = type.replace(part, "");
            }
            return type.isEmpty();
        }
        for (String word : statusWords) {
            if (word.length() == token.length() && Chars.has(message, token.start, word)) {
                return true;
            }
        }
        return false;
    }

    private static boolean namesOnlyService(String message, List<Token> tokens, List<Token> telling, Token status) {
        for (Token token : telling) {
            boolean placed =
                    token.start < status.start || Chars.isUpper(message.charAt(token.start)) || telling.size() == 1;
            boolean detail = token.start > status.start && !followsFrom(tokens, telling.get(0));
            if (token.kind != Kind.WORD || token.is(Role.TROUBLE) || token.is(Role.COMMON) || !placed || detail) {
                return false;
            }
        }
        return telling.size() <= MAX_SERVICE_WORDS;
    }

    private static boolean followsFrom(List<Token> tokens, Token token) {
        int index = tokens.indexOf(token);
        return Token.at(tokens, index - 1).is("from")
                || Token.at(tokens, index - 2).is("from");
    }

    /** The service behind an API's URL or host ({@code stripe} for api.stripe.com), or empty for any other site. */
    private static String service(String address) {
        int scheme = address.indexOf("://");
        int hostStart = scheme < 0 ? 0 : scheme + 3;
        int pathStart = Chars.until(address, '/', hostStart);
        int hostEnd = Math.min(pathStart, Chars.until(address, ':', hostStart));
        String host = Chars.lower(address.substring(hostStart, hostEnd));
        boolean versioned = address.startsWith("/v", pathStart) && Chars.isDigit(Chars.at(address, pathStart + 2));
        boolean api = host.startsWith("api.") || host.contains(".api.") || host.contains("apis.");
        String[] labels = host.split("\\.");
        if (labels.length < 2 || !(api || versioned || address.startsWith("/api/", pathStart))) {
            return "";
        }
        String owner = labels[labels.length - 2];
        if (labels.length > 2 && (owner.equals("co") || owner.equals("com") || owner.equals("gov"))) {
            owner = labels[labels.length - 3];
        }
        return Chars.skipLetters(owner, 0) == owner.length() ? owner : "";
    }

    private static String join(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + ' ' + second;
    }

    /** The standard phrase of a status that reports a failure, or empty. */
    static String reason(int status) {
        return switch (status) {
            case 400 -> "Bad Request";
            case 401 -> "Unauthorized";
            case 402 -> "Payment Required";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 405 -> "Method Not Allowed";
            case 406 -> "Not Acceptable";
            case 407 -> "Proxy Authentication Required";
            case 408 -> "Request Timeout";
            case 409 -> "Conflict";
            case 410 -> "Gone";
            case 411 -> "Length Required";
            case 412 -> "Precondition Failed";
            case 413 -> "Payload Too Large";
            case 414 -> "URI Too Long";
            case 415 -> "Unsupported Media Type";
            case 416 -> "Range Not Satisfiable";
            case 417 -> "Expectation Failed";
            case 421 -> "Misdirected Request";
            case 422 -> "Unprocessable Entity";
            case 423 -> "Locked";
            case 424 -> "Failed Dependency";
            case 426 -> "Upgrade Required";
            case 428 -> "Precondition Required";
            case 429 -> "Too Many Requests";
            case 431 -> "Request Header Fields Too Large";
            case 451 -> "Unavailable For Legal Reasons";
            case 499 -> "Client Closed Request";
            case 500 -> "Internal Server Error";
            case 501 -> "Not Implemented";
            case 502 -> "Bad Gateway";
            case 503 -> "Service Unavailable";
            case 504 -> "Gateway Timeout";
            case 505 -> "HTTP Version Not Supported";
            case 507 -> "Insufficient Storage";
            case 511 -> "Network Authentication Required";
            case 520, 521, 522, 523, 524 -> "Origin Error";
            case 529 -> "Overloaded";
            default -> "";
        };
    }
}
