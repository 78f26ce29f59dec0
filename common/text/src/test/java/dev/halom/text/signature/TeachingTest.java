package dev.halom.text.signature;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halom.formats.event.Cause;
import dev.halom.formats.event.Phrase;
import dev.halom.text.redaction.Redactor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an agent is told of an error once runs share its values. In the tables, ¶ stands for a line break. */
class TeachingTest {
    private static Cause causeOf(String error) {
        return Signatures.of(Redactor.standard().redact(error.replace('¶', '\n')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            The tree has uncommitted changes¶error: release failed                      § The tree has uncommitted changes
            ssh: Host key verification denied¶fatal: Could not read from remote repository. § ssh: Host key verification denied
            error: failed to load the lock file¶¶Caused by:¶  format 9 is too new       § format 9 is too new
            * What went wrong:¶Execution failed for task ':a'.¶> The keystore is locked § The keystore is locked
            ERROR: Ignoring the cache¶ERROR: The index is read-only                     § The index is read-only
            Tool execution failed.¶<stderr>¶The sandbox has its network off¶</stderr>   § The sandbox has its network off
            x¶#7 1.204 Error: gfortran is not installed¶ERROR: solve: exit code: 1      § gfortran is not installed
            ParserError: ¶Line |¶ 1 | a < b¶     | ~~¶     | The '<' operator is reserved.  § ParserError: The '<' operator is reserved
            Exit code 1¶Impossible de joindre le serveur de paquets                     § Impossible de joindre le serveur de paquets
            The call failed:¶```¶The calendar is view-only¶```                          § The calendar is view-only
            x¶  a.c:9:1: error: too few arguments¶ERROR: Could not build wheels         § too few arguments
            An error occurred while running the tool.¶Previews are off                  § Previews are off
            OSError: libz is too old¶It was the direct cause of:¶RuntimeError: Failed to load § OSError: libz is too old
            Exit code 2¶错误：磁盘空间不足                                                 § 磁盘空间不足
            """)
    void theCauseIsTheSpecificLine(String error, String wording) {
        assertThat(causeOf(error).wording().full()).isEqualTo(wording);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            Operator '??' needs a newer shell                          § '??'
            'cursor' and 'offset' exclude each other; pass 'after'     § 'after'
            The model `tern-2-20250301` was retired                    § tern-2-20250301
            Cannot transcode WAV to OGG                                § WAV to OGG
            batch of 81234 rows is over the maximum of 65535           § 65535
            Refund of $812.40 exceeds the maximum of $500              § $500
            expected a value <= 32768, but got 64000                   § 32768
            Upload rejected: 31 MB is too large¶Files may be up to 25 MB. § 25 MB
            go: go.mod requires go >= 1.30 (running go 1.22.1)         § 1.30
            needs Node >=20.11.0, found 18.1.0                         § 20.11.0
            API version 2023-05-15 is retired, use 2024-10-21          § 2024-10-21
            Command timed out after 2m 30s                             § 2m 30s
            error: bad value 'x'¶  [possible values: auto, always]     § auto, always
            Unknown region "eu-9". Valid regions are us-east-1, eu-2.  § us-east-1, eu-2
            sort: invalid key ‘z’¶Valid keys are:¶  - size¶  - time    § size, time
            {"error": "Unknown state", "allowed_values": ["new", "live"]} § new, live
            Error: Missing variable¶¶The input variable "zone" is not set. § "zone"
            open /home/tendai/.kube/config: permission denied          § ~/.kube/config
            """)
    void theWordingKeepsWhatAnAgentNeeds(String error, String needed) {
        assertThat(causeOf(error).wording().full()).contains(needed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            Refund of $812.40 exceeds the balance of $120.50           § 812    § 120
            total price is 570, but paid 285                           § 570    § 285
            Order 17 for seat map HAT223 is closed                     § 17     § 223
            No slot on 2031-05-14 for 'case_5094406'                   § 2031   § 5094
            Contact 'Zorblat' not found. Did you mean 'Zorblax'?       § blat   § blax
            Unknown card. Available cards: gift_5094406, visa_7815826  § 5094   § 7815
            Bad record {'title': 'Leaving party'}                      § title  § party
            GET https://example.org/a?who=zorblat is gone              § who    § zorblat
            cannot lock '/cygdrive/c/Users/tendai/diary.txt'           § tendai § diary
            Error: locked¶Run: unlock C:\\Users\\Tendai Moyo\\diary.txt § Moyo   § diary
            """)
    void aRunsOwnDataNeverShows(String error, String first, String second) {
        Cause cause = causeOf(error);
        assertThat(cause.wording().full() + cause.remedy().full() + cause.named())
                .doesNotContain(first, second);
    }

    @Test
    void aLimitKeepsItsPlaceWhateverTheRunsOwnValueIs() {
        Phrase small = causeOf("got 700 for ticket 4, but the limit is 250").wording();
        Phrase large =
                causeOf("got 7000000 for ticket 48113, but the limit is 250").wording();

        assertThat(small.masked()).isEqualTo(large.masked());
        assertThat(small.values().indexOf("250"))
                .isEqualTo(large.values().indexOf("250"))
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            ERROR: No account is selected.¶Please run:¶¶  $ cloud auth login         § Please run: `cloud auth login`
            Error: No browser¶╔══╗¶║ Run this to get one: ║¶║ ║¶║   e2e install ║¶╚══╝ § Run this to get one: `e2e install`
            Could not find rake in local gems¶Run `bundle install` to add it.        § Run `bundle install` to add it.
            AttributeError: module 'os' has no attribute 'pth'. Did you mean: 'path'? § Did you mean: 'path'?
            hint: Choose one with:¶hint:   vcs config a.b true¶fatal: no policy is set § Choose one with: `vcs config a.b true`
            {"error": "Unknown state", "hint": "Call list_states first"}             § Call list_states first
            Error: no config¶This is mended by running `kind export`.                § This is mended by running `kind export`.
            error: the lock is stale¶¶  Fix: uv lock                                 § uv lock
            unknown flag: --foo¶Run 'tool --help' for more information               § ¤¤
            npm error Bad lock¶npm error A complete log of this run is in: /a/b.log  § ¤¤
            IndexError: list index out of range¶Check your code and its inputs       § ¤¤
            """)
    void theRemedyIsTheToolsOwnAdvice(String error, String remedy) {
        assertThat(causeOf(error).remedy().full()).isEqualTo(remedy);
    }

    @Test
    void aDateFormatShowsAtOnceAndAMessageWithoutOneDoesNotHideIt() {
        assertThat(causeOf("time data '3' does not match format '%d.%m'")
                        .wording()
                        .masked())
                .contains("%d.%m");
        assertThat(causeOf("ValueError: unconverted data remains: :00").wording())
                .isEqualTo(Phrase.EMPTY);
    }

    @Test
    void theTwoHalvesOfAFractionAreCountedApart() {
        assertThat(causeOf("title is too long (301/255)").wording().values()).containsExactly("301", "255");
    }

    @Test
    void aListEndsBeforeTheRunsOwnValue() {
        assertThat(causeOf("bad mode, expected one of a1, b2 but got c3")
                        .wording()
                        .values())
                .contains("a1, b2");
    }

    @Test
    void runsAgreeOnARemedyThatEchoesTheirOwnName() {
        String error = "fatal: The branch %1$s has no upstream.¶To set one, use¶¶    vcs push -u origin %1$s";

        assertThat(causeOf(error.formatted("tidy")).remedy().masked())
                .isEqualTo(causeOf(error.formatted("fix/login")).remedy().masked())
                .contains("vcs push -u origin <value>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            dial tcp 10.1.2.3:5672: connect: connection refused         § port 5672
            dial tcp <IP>:5672: connect: connection refused             § port 5672
            connect ECONNREFUSED ::1:27017                              § port 27017
            read tcp 127.0.0.1:51234->127.0.0.1:9200: connection reset  § port 9200
            Error 111 connecting to localhost:6379. Connection refused. § port 6379
            Could not connect to cache.internal:443                     § cache.internal
            No module named 'urllib3'                                   § urllib3
            """)
    void twoServicesHaveTwoSubjects(String error, String subject) {
        assertThat(causeOf(error).subject()).isEqualTo(subject);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sh: 1: jq: not found", "jq : The term 'jq' is not recognized as a name", "No module named jq"})
    void namesWhatIsNotInstalled(String error) {
        assertThat(Signatures.missingName(causeOf(error))).contains("jq");
    }

    @Test
    void proseIsNotAMissingProgram() {
        assertThat(Signatures.missingName(causeOf("bash: The: command not found")))
                .isEmpty();
    }
}
