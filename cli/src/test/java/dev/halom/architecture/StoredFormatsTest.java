package dev.halom.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.halom.formats.journal.JournalCodec;
import dev.halom.formats.journal.JournalRecord;
import dev.halom.formats.json.Json;
import dev.halom.formats.json.Stored;
import dev.halom.formats.json.StoredFormat;
import dev.halom.formats.tagged.Tag;
import dev.halom.formats.util.Lists;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Users' disks hold the bytes of {@code stored-formats.jsonl}, so its lines may never change or go. Those of version 1
 * were written by the release that had it. {@code -Dhalom.golden.write} adds the lines that today's types lack.
 */
class StoredFormatsTest {
    /** @param values what was in the bytes, by path; or for an enum, which has no bytes, its constants' tags */
    record Golden(String type, int version, String bytes, Map<String, String> values) {}

    private static final Path FILE = Path.of("src/test/resources/dev/halom/architecture/stored-formats.jsonl");
    /** Of the types that the file knows by another name. */
    private static final Map<String, String> GOLDEN_NAMES =
            Map.of("Curation$Action", "Curated$Action", "DreamOutput$Step", "Dreamed$Step");

    private static final List<Class<?>> CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages("dev.halom").stream()
                    .filter(type -> type.isAnnotatedWith(StoredFormat.class)
                            || type.getFields().stream()
                                    .anyMatch(field -> type.isEnum() && field.isAnnotatedWith(Tag.class)))
                    .filter(type -> !type.getName().contains("Test$"))
                    .<Class<?>>map(JavaClass::reflect)
                    .sorted(Comparator.comparing(Class::getName))
                    .toList();

    @BeforeAll
    static void addWhatIsMissingIfAsked() throws IOException {
        if (System.getProperty("halom.golden.write") != null) {
            Files.write(FILE, missing().stream().map(Json::text).toList(), StandardOpenOption.APPEND);
        }
    }

    @Test
    void allThatWasEverWrittenIsReadWhole() throws IOException {
        for (Golden golden : goldens()) {
            Class<?> type = Lists.find(CLASSES, each -> nameOf(each).equals(golden.type()));
            assertThat(type).as("the stored type %s", golden.type()).isNotNull();
            Map<String, String> read = type.isEnum()
                    ? tags(type)
                    : Samples.flatten(decode(Base64.getDecoder().decode(golden.bytes()), type));

            assertThat(read)
                    .as("%s, version %d", golden.type(), golden.version())
                    .containsAllEntriesOf(golden.values());
        }
    }

    @Test
    void everyFieldThatIsWrittenTodayHasGoldenBytes() throws IOException {
        assertThat(missing())
                .extracting(Golden::type)
                .as("run this test once with -Dhalom.golden.write, and commit the lines that it adds")
                .isEmpty();
    }

    @Test
    void everySampleComesBackAsItWas() {
        for (Class<?> type : Lists.without(CLASSES, Class::isEnum)) {
            for (Object sample : Samples.of(type)) {
                assertThat(decode(Stored.encode(sample), type)).isEqualTo(sample);
            }
        }
    }

    private static Object decode(byte[] bytes, Class<?> type) {
        return type == JournalRecord.class ? JournalCodec.decode(bytes) : Stored.decode(bytes, type);
    }

    private static List<Golden> missing() throws IOException {
        List<Golden> known = goldens();
        List<Golden> today = new ArrayList<>();
        for (Class<?> type : CLASSES) {
            if (type.isEnum()) {
                today.add(new Golden(nameOf(type), 0, "", tags(type)));
            } else {
                int version = type.getAnnotation(StoredFormat.class).value();
                Samples.of(type)
                        .forEach(sample -> today.add(new Golden(
                                nameOf(type),
                                version,
                                Base64.getEncoder().encodeToString(Stored.encode(sample)),
                                Samples.flatten(sample))));
            }
        }
        return Lists.without(
                today,
                line -> known.stream()
                        .anyMatch(each -> each.type().equals(line.type())
                                && each.version() == line.version()
                                && each.values()
                                        .keySet()
                                        .containsAll(line.values().keySet())));
    }

    private static String nameOf(Class<?> type) {
        String name =
                type.isEnum() ? type.getName().substring(type.getPackageName().length() + 1) : type.getSimpleName();
        return GOLDEN_NAMES.getOrDefault(name, name);
    }

    private static Map<String, String> tags(Class<?> type) {
        return Arrays.stream(type.getFields())
                .filter(Field::isEnumConstant)
                .collect(Collectors.toMap(
                        Field::getName,
                        field -> Integer.toString(field.getAnnotation(Tag.class).value()),
                        (a, b) -> a,
                        TreeMap::new));
    }

    private static List<Golden> goldens() throws IOException {
        return Json.MAPPER
                .readerFor(Golden.class)
                .<Golden>readValues(FILE.toFile())
                .readAll();
    }
}
