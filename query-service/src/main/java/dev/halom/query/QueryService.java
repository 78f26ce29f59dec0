package dev.halom.query;

import dev.halom.common.http.Route;
import dev.halom.common.http.WorkPool;
import dev.halom.common.service.Service;
import dev.halom.common.service.ServiceContext;
import dev.halom.query.copy.Copies;
import dev.halom.query.copy.Syncing;
import dev.halom.query.read.Experiments;
import dev.halom.query.read.ItemRoutes;
import dev.halom.query.read.LessonRoutes;
import dev.halom.query.roi.RoiRoute;
import java.util.ArrayList;
import java.util.List;

/** HTTP out, from a local copy of the lessons topic. It keeps serving while Kafka or the consolidator is down. */
public final class QueryService implements Service {
    private final Copies copies;
    private final Syncing syncing;

    /** An agent's read never waits behind a scan of memory. */
    private final WorkPool quick =
            new WorkPool("read", Math.max(2, Runtime.getRuntime().availableProcessors()));

    private final WorkPool slow = new WorkPool("browse", 2);
    private final List<Route> routes = new ArrayList<>();

    public QueryService(ServiceContext context) {
        Experiments experiments = new Experiments(context.settings());
        copies = new Copies(context);
        syncing = new Syncing(context, copies);
        routes.addAll(new LessonRoutes(context, copies, experiments, quick, slow).routes());
        routes.addAll(new ItemRoutes(copies, slow).routes());
        routes.add(RoiRoute.of(copies, experiments, slow));
        routes.add(syncing.route());
    }

    @Override
    public String name() {
        return "query";
    }

    @Override
    public List<Route> routes() {
        return routes;
    }

    @Override
    public List<String> openApiResources() {
        return List.of("/openapi/query.yaml");
    }

    @Override
    public void start() {
        copies.start();
        syncing.start();
    }

    @Override
    public boolean ready() {
        return copies.ready();
    }

    @Override
    public void close() {
        syncing.close();
        quick.close();
        slow.close();
        copies.close();
    }
}
