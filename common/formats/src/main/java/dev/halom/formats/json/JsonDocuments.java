package dev.halom.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.util.HalomException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the values of an object, an array or JSON Lines, each with the line that it starts on. All JSON from outside
 * is read here, so that no input can fill the heap: only the fields of a shape are built, and only up to a limit.
 */
public final class JsonDocuments implements AutoCloseable {
    /** The most names and values that are built for one value of a request. They take up to 150 MB. */
    public static final long MAX_NODES = 1_500_000;

    private static final String NOT_UTF8 = "the text is not UTF-8";

    public record Document(JsonNode value, int line) {}

    /** Names the place and the fault, never the text, which may hold a secret. */
    public static final class MalformedException extends HalomException {
        private final int line;
        private final boolean tooLarge;

        MalformedException(int line, String problem, boolean tooLarge) {
            super("line " + line + ": " + problem);
            this.line = line;
            this.tooLarge = tooLarge;
        }

        /** Whether the value's only known fault is its size. */
        public boolean isTooLarge() {
            return tooLarge;
        }

        public int line() {
            return line;
        }
    }

    private final JsonParser parser;
    private final JsonShape shape;
    private final long maxNodes;
    private boolean inArray;

    private JsonDocuments(JsonParser parser, JsonShape shape, long maxNodes) {
        this.parser = parser;
        this.shape = shape;
        this.maxNodes = maxNodes;
    }

    public static JsonDocuments of(InputStream input) throws IOException {
        return of(input, JsonShape.ANY, MAX_NODES);
    }

    public static JsonDocuments of(byte[] input) throws IOException {
        return of(input, JsonShape.ANY, MAX_NODES);
    }

    /** @param maxNodes the most names and values to build for each value */
    public static JsonDocuments of(InputStream input, JsonShape shape, long maxNodes) throws IOException {
        try {
            return new JsonDocuments(Parsers.newFactory().createParser(input), shape, maxNodes);
        } catch (CharConversionException e) {
            throw new MalformedException(1, NOT_UTF8, false);
        }
    }

    public static JsonDocuments of(byte[] input, JsonShape shape, long maxNodes) throws IOException {
        try {
            return new JsonDocuments(Parsers.factoryFor(input.length).createParser(input), shape, maxNodes);
        } catch (CharConversionException e) {
            throw new MalformedException(1, NOT_UTF8, false);
        }
    }

    /** The next value, or null at the end. */
    public @Nullable Document next() throws IOException {
        int line = 0;
        try {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY && !inArray) {
                    inArray = true;
                } else if (token == JsonToken.END_ARRAY) {
                    inArray = false;
                } else {
                    line = parser.currentTokenLocation().getLineNr();
                    return new Document(new JsonTreeBuilder(parser, maxNodes).value(shape), line);
                }
            }
            return null;
        } catch (JsonTreeBuilder.TooLargeException e) {
            throw new MalformedException(line, String.valueOf(e.getMessage()), true);
        } catch (StreamConstraintsException e) {
            throw malformed(
                    line,
                    "nesting deeper than " + Json.MAX_NESTING + " levels, or an oversized name, number or string");
        } catch (JsonEOFException e) {
            throw malformed(line, "the JSON ends in the middle of a value");
        } catch (CharConversionException e) {
            throw malformed(line, NOT_UTF8);
        } catch (JsonProcessingException e) {
            String place = " at line %d, column %d"
                    .formatted(
                            parser.currentLocation().getLineNr(),
                            parser.currentLocation().getColumnNr());
            throw malformed(
                    line, (e.getOriginalMessage().startsWith("Invalid UTF-8") ? NOT_UTF8 : "not valid JSON") + place);
        }
    }

    private MalformedException malformed(int startLine, String problem) {
        return new MalformedException(
                startLine > 0 ? startLine : parser.currentLocation().getLineNr(), problem, false);
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
