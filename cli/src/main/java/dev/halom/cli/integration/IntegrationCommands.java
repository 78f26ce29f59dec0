package dev.halom.cli.integration;

import dev.halom.cli.hook.HookCommand;
import dev.halom.cli.mcp.McpCommand;
import java.util.Map;
import java.util.function.Supplier;

/** The commands by which other programs use Halom. */
public final class IntegrationCommands {
    private IntegrationCommands() {}

    public static void addTo(Map<String, Supplier<Object>> commands) {
        commands.put("mcp", McpCommand::new);
        commands.put("hook", HookCommand::new);
    }
}
