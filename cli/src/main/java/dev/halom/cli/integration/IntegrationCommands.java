package dev.halom.cli.integration;

import java.util.Map;
import java.util.function.Supplier;

public final class IntegrationCommands {
    private IntegrationCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {}
}
