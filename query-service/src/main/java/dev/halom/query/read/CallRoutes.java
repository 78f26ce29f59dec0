package dev.halom.query.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Failure;
import dev.halom.formats.event.Labels;
import dev.halom.formats.id.Scope;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.JsonShape;
import dev.halom.memory.intake.Cleaner;
import dev.halom.memory.intake.EventReader;
import dev.halom.memory.intake.Signer;
import dev.halom.memory.lesson.Arm;
import dev.halom.memory.lesson.Lesson;
import dev.halom.memory.lesson.LessonRenderer;
import dev.halom.memory.lesson.Prompt;
import dev.halom.platform.http.Permission;
import dev.halom.platform.http.Request;
import dev.halom.platform.http.Response;
import dev.halom.platform.http.Route;
import dev.halom.platform.http.WorkPool;
import dev.halom.query.replica.MemoryView;
import dev.halom.text.call.CallShapes;
import dev.halom.text.transcript.Step;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that an agent asks about one tool call: after it failed, and before it is made. */
final class CallRoutes {
    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final JsonShape OF_BOTH =
            JsonShape.of("namespace", "task_type", "tool", "labels", "run_id", "root_run_id");
    private static final JsonShape MATCH_FIELDS = OF_BOTH.with(JsonShape.ANY, "error", "fingerprint");
    private static final JsonShape CHECK_FIELDS = OF_BOTH.with(JsonShape.ANY, "arguments", "transcript");

    private final Cleaner cleaner;
    private final Supplier<MemoryView> served;
    private final Experiments experiments;
    private final ReadLog log;
    private final WorkPool pool;
    private final FailureLookup failures = new FailureLookup();

    CallRoutes(Cleaner cleaner, Supplier<MemoryView> served, Experiments experiments, ReadLog log, WorkPool pool) {
        this.cleaner = cleaner;
        this.served = served;
        this.experiments = experiments;
        this.log = log;
        this.pool = pool;
    }

    Route match() {
        return Route.blocking("POST", "/v1/match", Permission.READ, pool, request -> {
                    Fields body = request.fields(MATCH_FIELDS);
                    Scope scope = scope(request, body);
                    Failure failure = cleaner.failure(new Failure(
                            body.name("tool"),
                            EventReader.error(body),
                            "",
                            List.of(),
                            body.name("fingerprint"),
                            false,
                            0));
                    Cause cause = Signer.causeOf(failure);
                    Lesson lesson = given(
                            "match",
                            request,
                            body,
                            scope,
                            failures.find(served.get(), scope, labels(body), failure, cause));
                    return Response.ok(Json.object()
                            .put("signature", cause.signature())
                            .putPOJO("lesson", lesson)
                            .put("hint", Prompt.hint(lesson)));
                })
                .takingUpTo(MAX_BODY_BYTES);
    }

    Route check() {
        return Route.blocking("POST", "/v1/check", Permission.READ, pool, request -> {
                    Fields body = request.fields(CHECK_FIELDS);
                    Scope scope = scope(request, body);
                    if (body.name("tool").isEmpty()) {
                        throw body.invalid("tool", "is required");
                    }
                    JsonNode arguments = arguments(body);
                    List<Step> steps = body.has("transcript")
                            ? EventReader.transcript(body).steps()
                            : List.of();
                    LessonRenderer renderer = served.get().renderer(scope).under(labels(body));
                    // Free text, such as a patch, has no shape.
                    Lesson found = arguments.isObject()
                            ? renderer.check(
                                    cleaner.name(body.name("tool")),
                                    () -> cleaner.call(CallShapes.next(steps, body.name("tool"), arguments)))
                            : null;
                    Lesson lesson = given("check", request, body, scope, found);
                    return Response.ok(Json.object().putPOJO("lesson", lesson).put("hint", Prompt.warning(lesson)));
                })
                .takingUpTo(MAX_BODY_BYTES);
    }

    /** Also as a string of JSON, which is how a model's tool call carries them. */
    private static JsonNode arguments(Fields body) {
        if (!body.has("arguments")) {
            throw body.invalid("arguments", "is required; send {} for a call with none");
        }
        JsonNode given = body.raw("arguments");
        return given.isTextual() ? CallShapes.parseArguments(given.textValue()) : given;
    }

    private static Scope scope(Request request, Fields body) {
        Scope scope = Scope.of(request.namespace(body), body.name("task_type"));
        if (scope.taskType().isEmpty()) {
            throw body.invalid("task_type", "is required");
        }
        return scope;
    }

    private List<String> labels(Fields body) {
        return cleaner.labels(Labels.read(body));
    }

    /** What was found, unless an experiment withholds it from the run. */
    private @Nullable Lesson given(String route, Request request, Fields body, Scope scope, @Nullable Lesson found) {
        Arm inBody = Arm.of(
                experiments.sharesFor(scope.taskType()),
                scope.namespace(),
                body.name("run_id"),
                body.name("root_run_id"));
        Arm arm = inBody.rootRunId().isEmpty() ? experiments.armOf(scope, request) : inBody;
        Lesson lesson = found == null || arm.withholdsHint(found) ? null : found;
        log.read(route, scope, arm, () -> Stream.ofNullable(lesson).toList());
        return lesson;
    }
}
