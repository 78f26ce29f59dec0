package dev.halom.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.formats.id.ItemIds;
import dev.halom.formats.item.Curation;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.Json;
import dev.halom.memory.curation.Order;
import dev.halom.memory.curation.OrderReader;
import dev.halom.memory.intake.Cleaner;
import dev.halom.platform.http.Caller;
import dev.halom.platform.http.Permission;
import dev.halom.platform.http.Problem;
import dev.halom.platform.http.Request;
import dev.halom.platform.http.Response;
import dev.halom.platform.http.Route;
import dev.halom.platform.http.WorkPool;
import dev.halom.platform.kafka.Topic;
import dev.halom.text.redaction.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The routes by which an operator adds and changes items. An id holds its scope's hash, so routing needs no state. */
final class CurationRoutes {
    private static final List<Curation.Action> ACTIONS = List.of(
            Curation.Action.PIN,
            Curation.Action.UNPIN,
            Curation.Action.DEPRECATE,
            Curation.Action.RESTORE,
            Curation.Action.EDIT,
            Curation.Action.UNDO);

    private final Cleaner cleaner;
    private final RecordSink sink;
    private final WorkPool pool;

    CurationRoutes(Redactor redactor, RecordSink sink, WorkPool pool) {
        this.cleaner = new Cleaner(redactor);
        this.sink = sink;
        this.pool = pool;
    }

    List<Route> routes() {
        List<Route> routes = new ArrayList<>();
        routes.add(route("/v1/items", this::add));
        ACTIONS.forEach(action -> routes.add(onItem(Json.name(action), (reader, id) -> reader.curate(id, action, 0))));
        routes.add(onItem("mute", (reader, id) -> reader.mute(id, true)));
        routes.add(onItem("unmute", (reader, id) -> reader.mute(id, false)));
        return routes;
    }

    private Route route(String path, Function<Request, CompletableFuture<Response>> handler) {
        return Route.async(
                "POST", path, Permission.ADMIN, request -> pool.start(request.tenant(), () -> handler.apply(request)));
    }

    private CompletableFuture<Response> add(Request request) {
        return submit(request, OrderReader::add);
    }

    private Route onItem(String verb, BiFunction<OrderReader, String, Order> read) {
        return route("/v1/items/{id}/" + verb, request -> {
            String id = request.pathVariable();
            if (!ItemIds.isWellFormed(id)) {
                throw new Problem(404, "That is not an item id. /v1/items lists them.");
            }
            return submit(request, reader -> read.apply(reader, id));
        });
    }

    private CompletableFuture<Response> submit(Request request, Function<OrderReader, Order> read) {
        Fields body = request.fields();
        Caller caller = request.caller();
        long ticket = ThreadLocalRandom.current().nextLong(1, OrderReader.MAX_NUMBER);
        Order order = read.apply(
                new OrderReader(cleaner, body, request.namespace(body), caller.keyId(), caller.label(), ticket));
        ObjectNode answer =
                Json.object().put("accepted", 1).put("id", order.itemId()).put("ticket", ticket);
        if (!order.notices().isEmpty()) {
            answer.putPOJO("notices", order.notices());
        }
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(
                Topic.CURATION, order.change().scopeKey(), JournalCodec.encodeSubmitted(order.change()));
        return sink.send(List.of(record)).thenApply(done -> Response.json(202, answer));
    }
}
