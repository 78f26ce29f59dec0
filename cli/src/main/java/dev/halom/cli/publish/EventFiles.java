package dev.halom.cli.publish;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halom.cli.shell.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The events in the files that a user named. */
final class EventFiles implements AutoCloseable {
    record Event(JsonNode json, String file, int line) {}

    private final List<InputFile> files = new ArrayList<>();
    private final String taskType;

    /** @param taskType for the events that name none; may be empty */
    EventFiles(List<String> names, String taskType) {
        this.taskType = taskType;
        names.forEach(name -> files.add(InputFile.open(name)));
    }

    void forEach(Consumer<Event> visitor) {
        for (InputFile file : files) {
            file.forEach(document -> {
                if (!taskType.isEmpty()
                        && document.value() instanceof ObjectNode event
                        && !event.hasNonNull("task_type")) {
                    event.put("task_type", taskType);
                }
                visitor.accept(new Event(document.value(), file.name(), document.line()));
            });
        }
    }

    @Override
    public void close() {
        files.forEach(InputFile::close);
    }
}
