package dev.halom.cli.status;

import java.util.Map;
import java.util.function.Supplier;

public final class StatusCommands {
    private StatusCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {
        commands.put("status", StatusCommand::new);
    }
}
