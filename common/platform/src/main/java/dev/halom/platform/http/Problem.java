package dev.halom.platform.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.JsonDocuments;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;

/** A refusal, answered as an RFC 9457 problem document. Its detail never quotes the request. */
public final class Problem extends RuntimeException {
    private static final int RETRY_AFTER_SECONDS = 1;

    private final int status;
    private final int line;
    private final String field;
    private final boolean outage;

    public Problem(int status, String detail) {
        this(status, detail, 0, "", false);
    }

    private Problem(int status, String detail, int line, String field, boolean outage) {
        super(detail, null, false, false);
        this.status = status;
        this.line = line;
        this.field = field;
        this.outage = outage;
    }

    /** @param line of the request's body, or 0 */
    public static Problem invalid(InvalidFieldException cause, int line) {
        return new Problem(
                400, (line > 0 ? "line " + line + ": " : "") + cause.getMessage(), line, cause.field(), false);
    }

    public static Problem malformed(JsonDocuments.MalformedException cause) {
        return new Problem(cause.isTooLarge() ? 413 : 400, String.valueOf(cause.getMessage()), cause.line(), "", false);
    }

    /** A 503 after a time-out that the next request would wait for too. */
    public static Problem outage(String detail) {
        return new Problem(503, detail, 0, "", true);
    }

    boolean isOutage() {
        return outage;
    }

    static Problem tooLarge(int maxBytes) {
        String limit = maxBytes >= 1 << 20 ? (maxBytes >> 20) + " MiB" : (maxBytes >> 10) + " KiB";
        return new Problem(413, "The body is larger than " + limit + ". Send it in smaller requests.");
    }

    static Problem busy() {
        return new Problem(503, "The server is busy and did nothing with this request. Send it again.");
    }

    public Response response() {
        ObjectNode document = Json.object()
                .put("type", "about:blank")
                .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .put("status", status)
                .put("detail", getMessage());
        if (line > 0) {
            document.put("line", line);
        }
        if (!field.isEmpty()) {
            document.put("field", field);
        }
        Map<String, String> headers = switch (status) {
            case 401 -> Map.of("WWW-Authenticate", "Bearer");
            case 408 -> Map.of("Connection", "close");
            case 429, 503 -> Map.of("Retry-After", Integer.toString(RETRY_AFTER_SECONDS));
            default -> Map.of();
        };
        return new Response(status, "application/problem+json", Json.bytes(document), headers);
    }
}
