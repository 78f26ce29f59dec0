package dev.halom.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A plain HTTP client that shares no code with the product's. */
public record Client(String url, Map<String, String> headers) {
    public record Answer(int status, String text, HttpHeaders headers) {
        public JsonNode json() {
            try {
                return JSON.readTree(text);
            } catch (JsonProcessingException e) {
                throw new AssertionError(text, e);
            }
        }

        public JsonNode expect(int wanted) {
            assertThat(status).as(text).isEqualTo(wanted);
            return json();
        }
    }

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Client(String url) {
        this(url, Map.of());
    }

    public Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(url, more);
    }

    public Client withKey(String key) {
        return with("Authorization", "Bearer " + key);
    }

    public Answer get(String path) {
        return send(request(path).GET());
    }

    public Answer post(String path, String body) {
        return post(path, body.getBytes(UTF_8));
    }

    public Answer post(String path, byte[] body) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }

    /** Sends runs or events, and waits until they are visible. Needs ingest and query on one port. */
    public void publish(String... events) {
        post("/v1/runs", String.join("\n", events)).expect(202);
        sync();
    }

    public void sync() {
        post("/v1/sync", "").expect(200);
    }

    public JsonNode lessons(String taskType) {
        return get("/v1/lessons?task_type=" + URLEncoder.encode(taskType, UTF_8))
                .expect(200)
                .get("lessons");
    }

    /** Every page of {@code /v1/items} for a query such as {@code task_type=x}. */
    public List<JsonNode> items(String query) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = get("/v1/items?" + (query.contains("limit=") ? "" : "limit=1000&") + query + "&cursor="
                            + cursor)
                    .expect(200);
            page.get("items").forEach(items::add);
            cursor = page.get("next_cursor").asText("");
        } while (!cursor.isEmpty());
        return items;
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofSeconds(60));
        headers.forEach(request::header);
        return request;
    }

    private static Answer send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body(), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
