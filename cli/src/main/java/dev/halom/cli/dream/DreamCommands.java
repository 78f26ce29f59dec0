package dev.halom.cli.dream;

import java.util.Map;
import java.util.function.Supplier;

public final class DreamCommands {
    private DreamCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {
        commands.put("dream", DreamCommand::new);
        commands.put("dreams", DreamsCommand::new);
        commands.put("burn", BurnCommand::new);
    }
}
