package dev.halom.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.cli.Halom;
import java.io.PrintWriter;
import java.io.StringWriter;

/** A {@code halom} command run in this JVM, which saves starting one. Not for the commands that serve. */
public record Cli(int code, String out, String err) {
    public static Cli run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Halom.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
        return new Cli(code, out.toString(), err.toString());
    }

    /** The output of a command that must succeed. */
    public static String ok(String... args) {
        Cli result = run(args);
        assertThat(result.code()).as(result.err()).isZero();
        return result.out();
    }

    public static JsonNode json(String... args) {
        return new Client.Answer(0, ok(args), null).json();
    }
}
