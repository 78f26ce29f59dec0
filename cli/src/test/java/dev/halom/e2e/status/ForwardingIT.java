package dev.halom.e2e.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halom.cli.server.Node;
import dev.halom.cli.shell.Api;
import dev.halom.e2e.support.Cli;
import dev.halom.e2e.support.Client;
import dev.halom.e2e.support.TestHalom;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForwardingIT {
    private static final String LESSON = "{\"task_type\": \"forwarding\", \"content\": \"Ask first\"}";

    @TempDir
    Path folder;

    private Node node(String name, Api.Role role, Map<String, String> settings) {
        return TestHalom.node(TestHalom.shared().kafka(), List.of(role), folder.resolve(name), settings);
    }

    @Test
    void curationIsPassedOnWithinTheKeysNamespaceAndNothingElseIs() {
        String keys = folder.resolve("keys").toString();
        String key = Cli.ok("keys", "create", "--file", keys, "--namespace", "forwarded", "--scope", "admin")
                .strip();
        Node ingest = node("ingest", Api.Role.INGEST, Map.of());
        try (Node query =
                node("query", Api.Role.QUERY, Map.of("HALOM_KEYS_FILE", keys, "HALOM_INGEST_URL", ingest.url()))) {
            Client client = new Client(query.url()).withKey(key);
            try (ingest) {
                client.post("/v1/items", LESSON).expect(202);
                client.sync();
                assertThat(client.lessons("forwarding").findValuesAsText("namespace"))
                        .containsExactly("forwarded");
                new Client(query.url()).post("/v1/items", LESSON).expect(401);
                client.post("/v1/items", LESSON.replace("{", "{\"namespace\": \"other\", "))
                        .expect(403);
                assertThat(client.post("/v1/items", "{}")
                                .expect(400)
                                .get("field")
                                .asText())
                        .isEqualTo("task_type");
                client.post("/v1/items/%2e%2e/pin", "").expect(404);
                client.post("/v1/runs", "{}").expect(404);
            }
            assertThat(client.post("/v1/items", LESSON).expect(502).toString()).contains("HALOM_INGEST_URL");
            assertThat(client.get("/v1/dreams").expect(501).toString()).contains("HALOM_CONSOLIDATOR_URL");
        }
    }

    @Test
    void aWrongAddressIsNamed() {
        assertThatThrownBy(() -> node("bad", Api.Role.QUERY, Map.of("HALOM_INGEST_URL", "ftp://127.0.0.1")))
                .hasMessageContaining("HALOM_INGEST_URL must be an http or https URL");
    }

    @Test
    void onlyTheConsolesOwnFilesAreServedAndUnderItsPolicy() {
        Client client = TestHalom.shared().client();
        for (String path : List.of("/", "/console/uplot.js", "/console/uplot.css")) {
            Client.Answer answer = client.get(path);
            assertThat(answer.status()).as(path).isEqualTo(200);
            assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
        }
        client.get("/console/absent.js").expect(404);
        client.get("/console/..%2Fopenapi%2Fquery.yaml").expect(404);
    }
}
