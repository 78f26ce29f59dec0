package dev.halom.query.read;

import dev.halom.formats.item.Curation;
import dev.halom.formats.item.Item;
import dev.halom.formats.journal.Authored;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.util.Lists;
import dev.halom.memory.curation.Editable;
import dev.halom.memory.curation.Order;
import dev.halom.memory.curation.OrderReader;
import dev.halom.memory.curation.Preview;
import dev.halom.memory.intake.Cleaner;
import dev.halom.platform.http.Caller;
import dev.halom.platform.http.Permission;
import dev.halom.platform.http.Problem;
import dev.halom.platform.http.Request;
import dev.halom.platform.http.Response;
import dev.halom.platform.http.Route;
import dev.halom.platform.http.WorkPool;
import dev.halom.query.replica.MemoryView;
import dev.halom.text.redaction.Redactor;
import java.util.List;
import java.util.function.Supplier;

/** What a change would do, and what it did. Ingest only accepts a change, and knows neither. */
public final class CurationViews {
    /** The id comes from the memory that is served, so it means its item whatever ids that once had. */
    private static final int PRESENT_GENERATION = Integer.MAX_VALUE;

    private final Cleaner cleaner;
    private final Supplier<MemoryView> served;
    private final WorkPool pool;

    public CurationViews(Redactor redactor, Supplier<MemoryView> served, WorkPool pool) {
        this.cleaner = new Cleaner(redactor);
        this.served = served;
        this.pool = pool;
    }

    public List<Route> routes() {
        return List.of(
                Route.blocking("GET", "/v1/items/{id}/curation", Permission.READ, pool, this::editable),
                Route.blocking("POST", "/v1/curation-preview", Permission.ADMIN, pool, this::preview));
    }

    private Response editable(Request request) {
        String ticket = request.text("ticket");
        if (!ticket.matches("[0-9]{0,16}")) {
            throw new InvalidFieldException("ticket", "must be the ticket that a change was answered with");
        }
        MemoryView memory = served.get();
        Item item = ItemRoutes.find(memory, request.namespace(), request.pathVariable());
        return Response.ok(
                Editable.of(item, memory.renderer(item.scope()), ticket.isEmpty() ? 0 : Long.parseLong(ticket)));
    }

    private Response preview(Request request) {
        Fields body = request.fields();
        String namespace = request.namespace(body);
        Curation.Action action =
                body.choice("action", Lists.without(List.of(Curation.Action.values()), Curation.Action.MUTE::equals));
        if (action == null) {
            throw body.invalid("action", "is required");
        }
        Caller caller = request.caller();
        OrderReader reader = new OrderReader(cleaner, body, namespace, caller.keyId(), caller.label(), 0);
        MemoryView memory = served.get();
        try {
            if (action == Curation.Action.ADD) {
                Order order = reader.add();
                return Response.ok(Preview.of(order, memory.renderer(((Authored) order.change()).scope())));
            }
            Item item = ItemRoutes.find(memory, namespace, body.requiredText("id"));
            return Response.ok(
                    Preview.of(reader.curate(item.id(), action, PRESENT_GENERATION), memory.renderer(item.scope())));
        } catch (Preview.RefusedException e) {
            throw new Problem(409, "This cannot be done: " + e.getMessage() + ".");
        }
    }
}
