package dev.halom.platform.http;

import dev.halom.formats.id.Names;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.JsonDocuments;
import dev.halom.formats.json.JsonShape;
import dev.halom.formats.util.Texts;
import io.vertx.core.MultiMap;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request that the gate has let in, with its whole body. */
public final class Request {
    private final String uri;
    private final MultiMap parameters;
    private final MultiMap headers;
    private final String variable;
    private final Body body;
    private final int maxBodyBytes;
    private final Caller caller;

    Request(
            String uri,
            MultiMap parameters,
            MultiMap headers,
            String variable,
            Body body,
            int maxBodyBytes,
            Caller caller) {
        this.uri = uri;
        this.parameters = parameters;
        this.headers = headers;
        this.variable = variable;
        this.body = body;
        this.maxBodyBytes = maxBodyBytes;
        this.caller = caller;
    }

    public Caller caller() {
        return caller;
    }

    /** The same request, once its body has arrived. */
    Request with(Body arrived) {
        return new Request(uri, parameters, headers, variable, arrived, maxBodyBytes, caller);
    }

    /**
     * Whose share of the server the request uses: the key's namespace, or else the query's. It is needed before the body
     * is read, so a namespace that only the body names does not count.
     */
    public String tenant() {
        String named = caller.spansNamespaces() ? text("namespace") : "";
        return named.isEmpty() ? caller.defaultNamespace() : Texts.shorten(named, Names.MAX_CHARS);
    }

    /** The path and query as they were sent. */
    public String uri() {
        return uri;
    }

    /** The path's {@code {id}} segment. */
    public String pathVariable() {
        return variable;
    }

    /** Empty if absent. */
    public String header(String name) {
        return Objects.requireNonNullElse(headers.get(name), "");
    }

    /** A query parameter; empty if absent. */
    public String text(String name) {
        return Objects.requireNonNullElse(parameters.get(name), "").strip();
    }

    public String name(String name) {
        return Fields.checkedName(name, text(name));
    }

    public int integer(String name, int fallback, int min, int max) {
        String text = text(name);
        try {
            int value = text.isEmpty() ? fallback : Integer.parseInt(text);
            if (text.isEmpty() || (value >= min && value <= max)) {
                return value;
            }
        } catch (NumberFormatException expected) {
            // Answered like a number that is out of range.
        }
        throw new InvalidFieldException(name, "must be a whole number from " + min + " to " + max);
    }

    /** The values of a parameter that is repeated or holds commas. */
    public Set<String> list(String name) {
        if (!parameters.contains(name)) {
            return Set.of();
        }
        return split(joined(name));
    }

    /** The same as they were sent, with commas between them. */
    public String joined(String name) {
        return parameters.contains(name) ? String.join(",", parameters.getAll(name)) : "";
    }

    public static Set<String> split(String joined) {
        // Not Set.of's kind of set, which takes quadratic time over names with close hashes.
        return Collections.unmodifiableSet(Stream.of(joined.split(","))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toSet()));
    }

    public <E extends Enum<E>> Set<E> choices(String name, List<E> choices) {
        Set<E> chosen = new HashSet<>();
        for (String value : list(name)) {
            chosen.add(Objects.requireNonNull(
                    Fields.of(Json.object().put(name, value)).choice(name, choices)));
        }
        return chosen;
    }

    /** The namespace that the query names, else the key's. Refuses one that the caller may not use. */
    public String namespace() {
        String named = name("namespace");
        String namespace = named.isEmpty() ? caller.defaultNamespace() : named;
        caller.require(namespace);
        return namespace;
    }

    /** The same, but a namespace in the body comes first. */
    public String namespace(Fields body) {
        String named = body.name("namespace");
        String namespace = named.isEmpty() ? namespace() : named;
        caller.require(namespace);
        return namespace;
    }

    /** The scope that the query names; null if it has no task type. */
    public @Nullable Scope optionalScope() {
        Scope scope = Scope.of(namespace(), name("task_type"));
        return scope.taskType().isEmpty() ? null : scope;
    }

    public Scope scope() {
        Scope scope = optionalScope();
        if (scope == null) {
            throw new InvalidFieldException("task_type", "is required");
        }
        return scope;
    }

    /** The body as it was sent, which may be gzip. */
    public byte[] sentBody() {
        return body.sent();
    }

    /** The body, unpacked if it is gzip. */
    public byte[] body() {
        String encoding = header("Content-Encoding");
        if (!body.isGzip() && body.length() > 0 && !encoding.isEmpty() && !encoding.equalsIgnoreCase("identity")) {
            throw new Problem(
                    encoding.equalsIgnoreCase("gzip") ? 400 : 415,
                    "The body must be plain or gzip, and Content-Encoding must agree.");
        }
        return body.plain(maxBodyBytes);
    }

    /** The body as one JSON object. No body is an empty object. */
    public Fields fields() {
        return fields(JsonShape.ANY);
    }

    /** The same with only some fields, for a route that takes large bodies. */
    public Fields fields(JsonShape shape) {
        try (JsonDocuments documents = JsonDocuments.of(body(), shape, JsonDocuments.MAX_NODES)) {
            JsonDocuments.Document first = documents.next();
            if (documents.next() != null) {
                throw new Problem(400, "The body must be one JSON object.");
            }
            return Fields.of(first == null ? Json.object() : first.value());
        } catch (IOException e) {
            throw new Problem(400, "The body is not JSON in UTF-8.");
        }
    }
}
