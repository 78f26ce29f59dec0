package dev.halom.query.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.event.Labels;
import dev.halom.formats.id.Kind;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.json.Json;
import dev.halom.memory.intake.Cleaner;
import dev.halom.memory.lesson.Arm;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.Rank;
import dev.halom.memory.lesson.Read;
import dev.halom.platform.http.Permission;
import dev.halom.platform.http.Request;
import dev.halom.platform.http.Response;
import dev.halom.platform.http.Route;
import dev.halom.platform.http.WorkPool;
import dev.halom.query.replica.MemoryView;
import dev.halom.query.search.GoalMatch;
import dev.halom.query.search.Searching;
import dev.halom.text.redaction.Redactor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The routes that an agent reads, and the one that explains a read. */
public final class LessonRoutes {
    private static final int DEFAULT_RESULTS = 10;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Rank.Order> ORDERS = List.of(Rank.Order.values());
    private static final Response NO_TASK_TYPE = Response.ok(Json.object()
            .putNull("task_type")
            .putPOJO("lessons", List.of())
            .put("prompt", "")
            .put("receipt", ""));

    private final Supplier<MemoryView> served;
    private final Experiments experiments;
    private final Answers answers;
    private final Cleaner cleaner;
    private final WorkPool slow;
    private final ReadLog log;
    private final CallRoutes calls;
    private final Searching searching;

    public LessonRoutes(
            Redactor redactor,
            Supplier<MemoryView> served,
            Experiments experiments,
            boolean debug,
            WorkPool quick,
            WorkPool slow) {
        this(
                redactor,
                served,
                experiments,
                debug,
                quick,
                slow,
                new Searching(served, redactor, null, new io.micrometer.core.instrument.simple.SimpleMeterRegistry()));
    }

    public LessonRoutes(
            Redactor redactor,
            Supplier<MemoryView> served,
            Experiments experiments,
            boolean debug,
            WorkPool quick,
            WorkPool slow,
            Searching searching) {
        this.searching = searching;
        this.served = served;
        this.experiments = experiments;
        this.answers = new Answers(served, quick, this::labels);
        this.cleaner = new Cleaner(redactor);
        this.slow = slow;
        this.log = new ReadLog(cleaner, debug);
        this.calls = new CallRoutes(cleaner, served, experiments, log, quick);
    }

    public List<Route> routes() {
        return List.of(
                Route.async("GET", "/v1/lessons", Permission.READ, this::lessons),
                calls.match(),
                calls.check(),
                Route.async("GET", "/v1/search", Permission.READ, this::search),
                Route.async("GET", "/v1/explain", Permission.READ, this::explain));
    }

    private CompletableFuture<Response> lessons(Request request) {
        String namespace = request.namespace();
        Read read = read(request);
        String labels = request.joined("labels");
        if (!goesByGoal(request)) {
            return lessons(request, Answers.Question.of(namespace, request.name("task_type"), read, labels));
        }
        // Bad labels are refused also where no task type is found.
        labels(labels);
        return searching.match(namespace, request.text("goal")).thenCompose(match -> {
            String taskType = match.pick();
            return taskType == null
                    ? CompletableFuture.completedFuture(NO_TASK_TYPE)
                    : lessons(request, Answers.Question.of(namespace, taskType, read, labels));
        });
    }

    private static boolean goesByGoal(Request request) {
        boolean unnamed = request.text("task_type").isEmpty();
        if (unnamed && request.text("goal").isEmpty()) {
            throw new InvalidFieldException("task_type", "is required, unless there is a goal");
        }
        return unnamed;
    }

    private CompletableFuture<Response> lessons(Request request, Answers.Question question) {
        return answers.to(question).thenApply(answer -> {
            Scope scope = answer.scope();
            Arm arm = experiments.armOf(scope, request);
            log.read("lessons", scope, arm, () -> arm.served(answer.selection()));
            return answer.response(arm);
        });
    }

    private List<String> labels(Request request) {
        return labels(request.joined("labels"));
    }

    private List<String> labels(String joined) {
        return cleaner.labels(Labels.parse(Request.split(joined)));
    }

    private static Read read(Request request) {
        return new Read(
                request.integer("limit", Read.DEFAULT_LIMIT, 1, Read.MAX_LIMIT),
                request.choices("kinds", KINDS),
                request.integer("max_tokens", 0, 1, Integer.MAX_VALUE),
                request.integer("min_runs", 0, 0, Integer.MAX_VALUE),
                request.list("tools"),
                request.choices("order", ORDERS).contains(Rank.Order.WEIGHT) ? Rank.Order.WEIGHT : Rank.Order.SCORE);
    }

    private CompletableFuture<Response> search(Request request) {
        String namespace = request.namespace();
        if (request.text("q").isEmpty()) {
            throw new InvalidFieldException("q", "is required");
        }
        // A run that an experiment keeps from a lesson must not come by it this way.
        Predicate<Lesson> allowed = lesson -> !experiments
                .armOf(new Scope(lesson.namespace(), lesson.taskType()), request)
                .withholds(lesson);
        return searching
                .find(new Searching.Query(
                        namespace,
                        request.optionalScope(),
                        request.text("q"),
                        request.integer("limit", DEFAULT_RESULTS, 1, Read.MAX_LIMIT),
                        labels(request),
                        allowed))
                .thenApply(Response::ok);
    }

    private CompletableFuture<Response> explain(Request request) {
        if (!goesByGoal(request)) {
            return slow.submit(request.tenant(), () -> Response.ok(explain(request, request.scope())));
        }
        return searching
                .match(request.namespace(), request.text("goal"))
                .thenCompose(match -> slow.submit(request.tenant(), () -> Response.ok(explain(request, match))));
    }

    private ObjectNode explain(Request request, GoalMatch match) {
        String taskType = match.pick();
        if (taskType != null) {
            ObjectNode answer = Json.MAPPER.valueToTree(explain(request, new Scope(request.namespace(), taskType)));
            return answer.putPOJO("goal", match);
        }
        ObjectNode none = Json.object()
                .putNull("task_type")
                .put("summary", "No task type's past goals are like this one.")
                .put("held_out", false)
                .put("prompt", "");
        List.of("served", "near_misses", "suggestions").forEach(none::putArray);
        return none.putPOJO("goal", match);
    }

    private Explanation explain(Request request, Scope scope) {
        return Explanation.of(
                served.get(),
                scope,
                read(request),
                labels(request),
                experiments.armOf(scope, request),
                request.text("id").isEmpty() ? request.text("q") : request.text("id"));
    }
}
