package dev.halom.benchmarks.system;

import dev.halom.formats.util.HalomException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Read load from wrk: one thread and 32 connections, going round 20,000 requests that were made beforehand. */
public final class Wrk {
    private static final int REQUESTS = 20_000;

    private Wrk() {}

    /** @param request gives each number's path. A tab and a body after it make it a POST */
    public static double perSecond(Path folder, String url, IntFunction<String> request, int seconds) {
        Programs.write(
                folder.resolve("requests.txt"),
                IntStream.range(0, REQUESTS).mapToObj(request).collect(Collectors.joining("\n")));
        Path script = Programs.write(folder.resolve("requests.lua"), """
                local requests, at = {}, 0
                init = function()
                  for line in io.lines("requests.txt") do
                    local path, body = line:match("([^\\t]+)\\t?(.*)")
                    requests[#requests + 1] = body == "" and wrk.format("GET", path) or wrk.format("POST", path, {}, body)
                  end
                end
                request = function() at = at % #requests + 1; return requests[at] end
                """);
        String output = Programs.run(
                folder,
                List.of(
                        Programs.find("wrk"),
                        "-t1",
                        "-c32",
                        "-d" + seconds + "s",
                        "--timeout",
                        "10s",
                        "-s",
                        script.toString(),
                        url));
        if (output.contains("Non-2xx") || output.contains("Socket errors")) {
            throw new HalomException("some reads failed: " + output);
        }
        return Programs.number(output, "Requests/sec:\\s+([\\d.]+)");
    }
}
