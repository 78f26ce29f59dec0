package dev.halom.cli.dream;

import java.util.Map;
import java.util.function.Supplier;

public final class DreamCommands {
    private DreamCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {}
}
