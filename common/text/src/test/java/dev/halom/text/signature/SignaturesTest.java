package dev.halom.text.signature;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Cause.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignaturesTest {
    static List<List<String>> groups() {
        List<List<String>> groups = new ArrayList<>();
        for (String paragraph : String.join("\n", Chars.resource("groups.txt")).split("\n\n")) {
            List<String> errors = Arrays.stream(paragraph.split("\n"))
                    .filter(line -> !line.startsWith("# "))
                    .map(line -> line.replace("\\n", "\n"))
                    .toList();
            if (!errors.isEmpty()) {
                groups.add(errors);
            }
        }
        return groups;
    }

    @ParameterizedTest
    @MethodSource("groups")
    void errorsOfOneCauseShareASignature(List<String> errors) {
        assertThat(errors.stream()
                        .map(error -> Signatures.of(error).signature())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void differentCausesHaveDifferentSignatures() {
        Map<String, String> errorBySignature = new HashMap<>();
        for (List<String> errors : groups()) {
            String error = errors.get(0);
            assertThat(errorBySignature.put(Signatures.of(error).signature(), error))
                    .as(error)
                    .isNull();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            apollo 403 at <IP>                               | Apollo HTTP 403 Forbidden
            403                                              | HTTP 403 Forbidden
            Error: flight HAT223 not available on 2024-05-14 | flight <id> not available on <time>
            bash: line 1: jq: command not found              | <command>: command not found
            a.b.QuotaError: user <EMAIL> owes $12.50         | QuotaError: user <email> owes <n>
            {"error": {"message": "Card 4412 was declined"}} | Card <n> was declined
            error kind b                                     | error kind b
            time data '3 May' does not match format '%Y-%m'  | ValueError: time data does not match format '%Y-%m'
            Setting DB_URL needs the variable APP_SETTINGS   | Setting <name> needs the variable APP_SETTINGS
            Bad record {'title': 'Party for Dana'}           | Bad record <value>
            Bad call {"message": "Hello Dana"}               | Bad call <value>
            {"title": "Party for Dana"}                      | Failed with output that names no error
            """)
    void maskedReadsWellAndHoldsNoData(String error, String masked) {
        assertThat(Signatures.of(error).masked()).isEqualTo(masked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            /usr/bin/python: No module named pytest             | pytest   | No module named 'pytest'
            ModuleNotFoundError: No module named 'h5py'         | h5py     | No module named 'h5py'
            sh: 1: jq: not found                                | jq       | jq: command not found
            bash: The: command not found                        | prose    | command not found: prose was sent as a command
            bash: Rscript: command not found                    | Rscript  | Rscript: command not found
            tail: invalid option -- 'r'                         | tail -r  | tail: unknown option '-r'
            no such column: T1.age                              | age      | no such column: 'age'
            f() got an unexpected keyword argument 'query'      | query    | TypeError: unexpected keyword argument 'query'
            time data '3 May' does not match format '%Y-%m-%d'  | %Y-%m-%d | ValueError: time data does not match format '%Y-%m-%d'
            Got 'x7' but cabin must be 'basic' or 'plus'        | 'basic' or 'plus' | Got <value> but cabin must be 'basic' or 'plus'
            Queue "billing" is paused for job 8812              | billing  | Queue 'billing' is paused for job <n>
            """)
    void theSubjectIsTheNameWorthTeaching(String error, String subject, String named) {
        Cause cause = Signatures.of(error);
        assertThat(cause.subject()).isEqualTo(subject);
        assertThat(cause.named()).isEqualTo(named);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "KeyError: 'user_12'",
                "KeyError: '2024-05-01'",
                "KeyError: '$40'",
                "KeyError: '<EMAIL>'",
                "KeyError: 'AB12CD'",
                "KeyError: 'shop.example.com'",
                "KeyError: 'Monday'",
                "File with ID 'notes' not found",
                "Reservation QWERTY not found",
                "cat: /home/dana/a.txt: No such file or directory",
                "cat: /tmp/tmpab_cd: No such file or directory"
            })
    void aRunsDataIsNeverASubject(String error) {
        Cause cause = Signatures.of(error);
        assertThat(cause.subject()).isEmpty();
        assertThat(cause.named()).isEqualTo(cause.masked());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            SyntaxError: invalid syntax                       | GENERIC
            IndexError: list index out of range               | GENERIC
            NameError: name 'x' is not defined                | GENERIC
            AssertionError                                    | GENERIC
            AssertionError: 1 != 2                            | GENERIC
            TimeoutError: Timed out after 30 seconds          | GENERIC
            cat: notes.py: No such file or directory          | GENERIC
            a.c:1:9: fatal error: zmq.h: No such file or directory | NEEDS_SUBJECT
            Login timed out because the VPN is down           | SPECIFIC
            Something went wrong                              | GENERIC
            Command failed with exit code 1                   | GENERIC
            ValueError: No emails found. Try another query.   | HARMLESS
            The search returned no results                    | HARMLESS
            לא נמצאו תוצאות                                   | HARMLESS
            No module named 'pytest'                          | NEEDS_SUBJECT
            KeyError: 'price'                                 | NEEDS_SUBJECT
            No credentials found                              | SPECIFIC
            user not found                                    | SPECIFIC
            AssertionError: Customer must be verified first   | SPECIFIC
            alpha failed                                      | SPECIFIC
            error kind a                                      | SPECIFIC
            widget jammed                                     | SPECIFIC
            Apollo 429                                        | SPECIFIC
            """)
    void toneSaysHowMuchACauseTeaches(String error, Tone tone) {
        assertThat(Signatures.of(error).tone()).isEqualTo(tone);
    }

    @Test
    void outputWithoutAnErrorIsGenericAndNotShown() {
        Cause cause = Signatures.of("dana.txt\nomer.txt\n2 files");
        assertThat(cause.tone()).isEqualTo(Tone.GENERIC);
        assertThat(cause.masked()).doesNotContain("dana");
    }

    @Test
    void aTestReportKeepsAnExceptionThatIsNotAnAssertion() {
        String report = "=== FAILURES ===\nE   ModuleNotFoundError: No module named 'yaml'\n=== 1 failed in 1s ===";
        assertThat(Signatures.of(report).named()).isEqualTo("No module named 'yaml'");
    }

    @Test
    void colourDirectionMarksAndLineEndingsDoNotMatter() {
        assertThat(Signatures.of("ok\r\n\033[1;31merror\033[0m:\tdisk\u200f full\r\n"))
                .isEqualTo(Signatures.of("error: disk full"));
    }

    @Test
    void anEscapeForHalfACharacterIsReplaced() {
        assertThat(Signatures.of("{\"error\": \"bad \\ud800 name\"}").masked()).isEqualTo("bad \ufffd name");
    }

    @Test
    void unicodeFormDoesNotMatter() {
        assertThat(Signatures.of("cafe\u0301 is closed")).isEqualTo(Signatures.of("café is closed"));
    }

    @Test
    void aShortenedErrorKeepsItsCause() {
        String shortened = "Traceback (most recent call last):\n  File \"a\n[...]\n.py\", line 3\nOSError: disk full";
        assertThat(Signatures.of(shortened).masked()).isEqualTo("OSError: disk full");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n\t", "\033[0m"})
    void aBlankErrorHasNoCause(String error) {
        assertThat(Signatures.of(error)).isEqualTo(Cause.NONE);
    }

    @Test
    void theLocaleDoesNotMatter() {
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr"));
            assertThat(Signatures.of("INVALID ITEM 7").signature()).isEqualTo("invalid item");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void everyKnownMessageCanBeReachedByItsKeyword() {
        for (KnownMessage known : KnownMessage.load()) {
            StringBuilder example = new StringBuilder();
            for (int i = 0; i < known.parts().size(); i++) {
                example.append(i % 2 == 0 ? known.parts().get(i) : "thing ");
            }
            String message = example.toString().replace("  ", " ");
            assertThat(Tokenizer.scan(message)).as(message).anyMatch(token -> token.word.messages.contains(known));
        }
    }
}
