package dev.halom.text.transcript;

import static dev.halom.text.transcript.ToolOutput.firstOf;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a JSON error body from a record that describes something which failed. */
final class ErrorBodyDetector {
    /** An error body may echo a little of the request. With more fields of its own, it is a record. */
    private static final int MAX_OWN_FIELDS = 2;

    private static final Set<String> NOTHING = Set.of("", "none", "null", "false", "0", "ok", "no error");
    private static final Pattern ENVELOPE_FIELD = Pattern.compile("(?i).{0,20}(?:error|exception|trace|stack).{0,20}"
            + "|(?:http_?)?(?:status)?_?(?:code)?|message|msg|details?|reason|type|title|success|ok|data|result"
            + "|hint|path|instance|timestamp|request_?id|jsonrpc|documentation_url|retry_?after|headers|body");

    private ErrorBodyDetector() {}

    static boolean isError(JsonNode json) {
        JsonNode body = json.isArray() && json.size() == 1 ? json.path(0) : json;
        if (!body.isObject()) {
            return false;
        }
        if (isFalse(body.path("success")) || isFalse(body.path("ok"))) {
            return true;
        }
        boolean isRecord = body.has("id") && body.has("status");
        if (isRecord || body.path("success").asBoolean()) {
            return false;
        }
        String status = firstOf(body, "status", "type").asText("").toLowerCase(Locale.ROOT);
        int code = firstOf(body, "status_code", "statusCode", "status", "code").asInt();
        JsonNode error = firstOf(body, "error", "Error", "error_message", "errorMessage", "exception", "is_error");
        boolean namesError = (isSet(error) && !error.isNumber())
                || (body.path("errors").isContainerNode() && isSet(body.path("errors")) && !isSet(body.path("data")))
                || status.equals("error");
        boolean hasFailed = status.startsWith("fail") || (code >= 400 && code < 600);
        return (namesError || hasFailed) && ownFields(body) <= (namesError ? MAX_OWN_FIELDS : 0);
    }

    private static long ownFields(JsonNode body) {
        return body.propertyStream()
                .filter(field -> !ENVELOPE_FIELD.matcher(field.getKey()).matches())
                .count();
    }

    /** Whether a field holds something, and not one of the ways of saying that there is nothing. */
    static boolean isSet(JsonNode value) {
        if (value.isContainerNode()) {
            return !value.isEmpty();
        }
        return !NOTHING.contains(ToolOutput.head(value.asText(""), 20).strip().toLowerCase(Locale.ROOT));
    }

    private static boolean isFalse(JsonNode value) {
        return value.isBoolean() && !value.asBoolean();
    }
}
