package dev.halom.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The streams that the SDK's transport gets. Given the real ones, it stops reading for good at a line that it cannot
 * parse, and at the end of input it drops the calls that are under way and tells nobody.
 */
final class Conversation {
    private static final int MAX_LINE_BYTES = 8 << 20;
    private static final int MAX_OPEN_REQUESTS = 64;
    private static final int PATIENCE_SECONDS = 15;
    private static final String PARSE_ERROR =
            "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"Not a JSON-RPC message of up to 8 MiB\"}}";

    private final InputStream input;
    private final PrintStream output;
    private final McpJsonMapper mapper;
    private final Semaphore freePlaces = new Semaphore(MAX_OPEN_REQUESTS);
    private final CountDownLatch ended = new CountDownLatch(1);

    Conversation(InputStream input, PrintStream output, McpJsonMapper mapper) {
        this.input = new BufferedInputStream(input);
        this.output = output;
        this.mapper = mapper;
    }

    /** Only the lines that are messages. It ends once the input has, and every request has its answer. */
    InputStream requests() {
        return new InputStream() {
            private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return current().read(buffer, offset, length);
            }

            private ByteArrayInputStream current() throws IOException {
                if (line.available() == 0) {
                    line = new ByteArrayInputStream(nextMessage());
                }
                return line;
            }
        };
    }

    /** This server sends no requests or notifications, so each line is an answer. */
    OutputStream answers() {
        return new OutputStream() {
            private final ByteArrayOutputStream line = new ByteArrayOutputStream();

            @Override
            public void write(int b) {
                if (b != '\n') {
                    line.write(b);
                    return;
                }
                send(line.toString(UTF_8));
                line.reset();
                freePlaces.release();
            }
        };
    }

    /** Returns when the input has ended and has been answered. */
    void awaitEnd() throws InterruptedException {
        ended.await();
    }

    private byte[] nextMessage() throws IOException {
        boolean more = false;
        try {
            for (ByteArrayOutputStream line = new ByteArrayOutputStream(); readLine(line); line.reset()) {
                // A carriage return can only be blank space in JSON, but would end the SDK's line.
                String text = line.toString(UTF_8).replace('\r', ' ').strip();
                if (!text.isEmpty() && admit(text)) {
                    more = true;
                    return (text + '\n').getBytes(UTF_8);
                }
            }
            waitFor(MAX_OPEN_REQUESTS);
            return new byte[0];
        } finally {
            if (!more) {
                ended.countDown();
            }
        }
    }

    private boolean readLine(ByteArrayOutputStream line) throws IOException {
        int next = input.read();
        for (; next >= 0 && next != '\n'; next = input.read()) {
            if (line.size() < MAX_LINE_BYTES) {
                line.write(next);
            }
        }
        return next >= 0 || line.size() > 0;
    }

    private boolean admit(String text) {
        McpSchema.JSONRPCMessage message;
        try {
            message = McpSchema.deserializeJsonRpcMessage(mapper, text);
        } catch (IOException | RuntimeException e) {
            send(PARSE_ERROR);
            return false;
        }
        if (message instanceof McpSchema.JSONRPCRequest) {
            waitFor(1);
        }
        return true;
    }

    /** A request that was cancelled gets no answer, so no wait is for ever. */
    private void waitFor(int places) {
        try {
            boolean unused = freePlaces.tryAcquire(places, PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void send(String message) {
        output.writeBytes((message + '\n').getBytes(UTF_8));
        output.flush();
    }
}
