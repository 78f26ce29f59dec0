package dev.halom.query.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.halom.formats.experiment.Shares;
import dev.halom.formats.id.Scope;
import dev.halom.memory.lesson.Arm;
import dev.halom.memory.lesson.Rank;
import dev.halom.memory.lesson.Read;
import dev.halom.platform.http.Response;
import dev.halom.platform.http.WorkPool;
import dev.halom.query.replica.MemoryView;
import dev.halom.query.replica.TestStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswersTest {
    private static final Scope SCOPE = new Scope("acme", "triage");

    @TempDir
    Path folder;

    private TestStore memory;
    private final WorkPool pool = new WorkPool("test", 1);
    private final Answers answers = new Answers(() -> memory.view(), pool, labels -> List.of());

    @BeforeEach
    void open() {
        memory = new TestStore(folder);
    }

    @AfterEach
    void close() {
        pool.close();
        memory.close();
    }

    private Answer ask(String taskType, Read read) {
        return answers.to(Answers.Question.of("acme", taskType, read, "")).join();
    }

    private static Read withTools(Set<String> tools) {
        return new Read(5, Set.of(), 0, 0, tools, Rank.Order.SCORE);
    }

    @Test
    void anAnswerIsKeptUntilItsTaskTypeOrTheRestrictionsChange() {
        String id = memory.learn(SCOPE, 1, TestStore.failure("api", "quota exceeded", ""));
        MemoryView.Stamp stamp = memory.view().stamp(SCOPE.key());
        Answer first = ask("triage", Read.DEFAULT);
        memory.learn(new Scope("acme", "other"), 1, TestStore.failure("api", "quota exceeded", ""));
        assertThat(memory.view().isCurrent(stamp)).isTrue();
        assertThat(ask("triage", Read.DEFAULT)).isSameAs(first);

        memory.learn(SCOPE, 1, TestStore.failure("api", "quota exceeded", ""));
        assertThat(ask("triage", Read.DEFAULT).selection().lessons())
                .singleElement()
                .satisfies(lesson -> assertThat(lesson.content()).contains("2 runs"));

        memory.restrictions().withhold(id, true);
        assertThat(ask("triage", Read.DEFAULT).selection().lessons()).isEmpty();
    }

    @Test
    void toolsArePartOfTheQuestion() {
        memory.learn(SCOPE, 1, TestStore.failure("api", "quota exceeded", ""));
        assertThat(ask("triage", withTools(Set.of("api", "bash"))).selection().lessons())
                .hasSize(1);
        assertThat(ask("triage", withTools(Set.of("bash"))).selection().lessons())
                .isEmpty();
    }

    @Test
    void longToolListsAreWeighedAndCannotFillTheHeap() {
        String tools = "t".repeat(11_000);
        for (int read = 0; read < 2_400; read++) {
            answers.to(new Answers.Question("acme", "triage", Read.DEFAULT, tools + read, ""))
                    .join();
        }
        assertThat(answers.bytes()).isBetween(Answers.MAX_BYTES / 2L, (long) Answers.MAX_BYTES);
    }

    @Test
    void lessonsAndEachRenderingAreWeighed() {
        memory.put(SCOPE, List.of(TestStore.item(SCOPE, "api", "quota", 3, "wait a while ".repeat(150))));
        Answer answer = ask("triage", Read.DEFAULT);
        await().until(() -> answers.bytes() > answer.bytes());
        long before = answers.bytes();

        Response response = answer.response(Arm.of(Shares.NONE, "acme", "", ""));

        assertThat(answers.bytes()).isEqualTo(before + response.body().length);
    }
}
