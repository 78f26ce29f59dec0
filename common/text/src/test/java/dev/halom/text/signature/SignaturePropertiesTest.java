package dev.halom.text.signature;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Cause;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Assertions;

class SignaturePropertiesTest {
    private static final List<String> FRAGMENTS = List.of(
            " ",
            "\n",
            "\n  ",
            "'",
            "\"",
            "`",
            "“",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "<",
            ">",
            ":",
            ": ",
            ".",
            "..",
            ",",
            "-",
            "/",
            "\\",
            "=",
            "_",
            "@",
            "#",
            "$",
            "\033",
            "\033[",
            "\033]",
            "\r",
            "\0",
            "\ud83d",
            "\u0301",
            "שגיאה",
            "\u0323",
            "₪",
            "a",
            "b'",
            "1",
            "403",
            "12:00:00",
            "0x",
            "<IP>",
            "<PHONE>",
            "error",
            "Error: ",
            "KeyError",
            "code",
            "user",
            "not found",
            "http://",
            "api.",
            "{\"error\":",
            "msg=\"",
            "E   ",
            "Caused by: ",
            "  File \"",
            "Exception in thread \"",
            ": line 1: ",
            "a.c:1:",
            "['",
            " validation error for ",
            " [type=",
            "No module named ",
            ": No such file or directory",
            "<title>",
            "Mar ",
            "INFO ",
            "│ ",
            "npm error ",
            "hint: ",
            "Run:\n  ",
            ". Valid values: ",
            "</error>",
            "/home/a/",
            "max ",
            "connect ",
            "Caused by:\n  ",
            "\nLine |\n");

    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(FRAGMENTS).list().ofMaxSize(14).map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<String> damaged() {
        List<String> errors =
                SignaturesTest.groups().stream().flatMap(List::stream).toList();
        Arbitrary<Integer> place = Arbitraries.integers().between(0, 10_000);
        return Combinators.combine(Arbitraries.of(errors), place, place, hostile())
                .as((error, from, to, filling) ->
                        error.substring(0, from % error.length()) + filling + error.substring(to % error.length()));
    }

    @Provide
    Arbitrary<String> anyError() {
        return Arbitraries.oneOf(hostile(), damaged(), Arbitraries.strings().ofMaxLength(600));
    }

    @Property(seed = "1", tries = 20_000)
    void anyTextGivesShortSingleLines(@ForAll("anyError") String error) {
        Cause cause = Signatures.of(error);
        for (String text : List.of(cause.signature(), cause.masked(), cause.subject(), cause.named())) {
            assertThat(text.length()).isLessThanOrEqualTo(Cause.MAX_CHARS);
            assertThat(text.chars().noneMatch(Character::isISOControl)).isTrue();
        }
        assertThat((cause.wording().full() + cause.remedy().full()).chars().noneMatch(Character::isISOControl))
                .isTrue();
        assertThat(cause.signature().isEmpty()).isEqualTo(cause.masked().isEmpty());
        assertThat(cause.subject()).doesNotContain("<");
        assertThat(Signatures.of(error)).isEqualTo(cause);
    }

    @Property(seed = "2", tries = 300)
    void aNumberAndItsPlaceholderGiveOneSignature(
            @ForAll("longNumbers") String number, @ForAll("sentences") String sentence) {
        assertThat(Signatures.of(sentence.replace("§", number)).signature())
                .isEqualTo(Signatures.of(sentence.replace("§", "<PHONE>")).signature());
    }

    @Provide
    Arbitrary<String> longNumbers() {
        return Arbitraries.strings().numeric().ofMinLength(7).ofMaxLength(19);
    }

    @Provide
    Arbitrary<String> sentences() {
        return Arbitraries.of(
                "§ not found",
                "item § is gone",
                "no card_§ here",
                "Order #W§: late",
                "error code §",
                "§",
                "moved § bytes",
                "id=§, retry",
                "GET /a/§/b failed",
                "חשבון מס׳ § חסום",
                "ב-§ נכשל",
                "Error § occurred");
    }

    /** At 64 times the largest real input, quadratic work would hang, and linear work takes milliseconds. */
    @Property(seed = "3", tries = 60)
    void timeIsLinear(@ForAll("hostile") String unit) {
        String error = unit.repeat(1_000_000 / Math.max(1, unit.length()));
        Assertions.assertTimeoutPreemptively(Duration.ofMinutes(2), () -> Signatures.of(error));
    }
}
