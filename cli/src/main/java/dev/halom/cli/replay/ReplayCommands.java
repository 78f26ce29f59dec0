package dev.halom.cli.replay;

import java.util.Map;
import java.util.function.Supplier;

public final class ReplayCommands {
    private ReplayCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {
        commands.put("replay", ReplayCommand::new);
        commands.put("rollback", RollbackCommand::new);
        commands.put("generations", GenerationsCommand::new);
        commands.put("erase", EraseCommand::new);
        commands.put("pii-scan", PiiScanCommand::new);
        commands.put("export", ExportCommand::new);
        commands.put("import", ImportCommand::new);
    }
}
