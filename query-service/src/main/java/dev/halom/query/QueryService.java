package dev.halom.query;

import dev.halom.platform.http.Route;
import dev.halom.platform.http.WorkPool;
import dev.halom.platform.service.Service;
import dev.halom.platform.service.ServiceContext;
import dev.halom.query.alert.Alerting;
import dev.halom.query.console.Pages;
import dev.halom.query.read.CurationViews;
import dev.halom.query.read.Experiments;
import dev.halom.query.read.ItemRoutes;
import dev.halom.query.read.LessonRoutes;
import dev.halom.query.read.RoiRoute;
import dev.halom.query.read.TaskTypeRoutes;
import dev.halom.query.replica.Replicas;
import dev.halom.query.replica.Syncing;
import dev.halom.query.search.Searching;
import dev.halom.query.status.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** HTTP out, from a local replica of the lessons topic. It keeps serving while Kafka or the consolidator is down. */
public final class QueryService implements Service {
    /** Each may hold a parsed body of {@code /v1/match}. */
    private static final int MAX_READ_THREADS = 16;

    private final Replicas replicas;
    private final Syncing syncing;
    private final Status status;
    private final Alerting alerting;
    private final Searching searching;

    /** An agent's read never waits behind a scan of memory. */
    private final WorkPool quick = new WorkPool(
            "read", Math.min(MAX_READ_THREADS, Math.max(2, Runtime.getRuntime().availableProcessors())));

    private final WorkPool slow = new WorkPool("browse", 2);
    private final List<Route> routes = new ArrayList<>();

    public QueryService(ServiceContext context, QueryConfig config) {
        Experiments experiments = config.experiments();
        replicas = new Replicas(context, config.replica());
        syncing = new Syncing(context, replicas, config.replica().syncTimeoutSeconds());
        status = new Status(context, replicas);
        searching = new Searching(replicas::memory, context.redactor(), config.embeddings(), context.metrics());
        alerting = new Alerting(context, replicas, config.webhook(), slow);
        routes.addAll(new LessonRoutes(
                        context.redactor(), replicas::memory, experiments, config.logsReads(), quick, slow, searching)
                .routes());
        routes.addAll(new ItemRoutes(replicas::memory, replicas.restrictions(), slow).routes());
        routes.addAll(new CurationViews(context.redactor(), replicas::memory, slow).routes());
        routes.addAll(new TaskTypeRoutes(replicas::memory, slow).routes());
        routes.add(RoiRoute.of(replicas::memory, experiments, slow));
        routes.addAll(alerting.routes());
        routes.add(syncing.route());
        routes.add(status.route());
        routes.addAll(Pages.routes());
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
        return List.of("/openapi/query.yaml", "/openapi/status.yaml", "/openapi/alerts.yaml", "/openapi/search.yaml");
    }

    @Override
    public void start() {
        replicas.start();
        syncing.start();
        status.start();
        alerting.start();
    }

    @Override
    public boolean ready() {
        return replicas.ready();
    }

    public boolean hasReplica() {
        return replicas.generation() > 0;
    }

    @Override
    public Optional<String> fault() {
        return replicas.damage();
    }

    @Override
    public void close() {
        alerting.close();
        status.close();
        syncing.close();
        quick.close();
        slow.close();
        searching.close();
        replicas.close();
    }
}
