package dev.halom.text.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.halom.formats.event.CallShape;
import dev.halom.formats.event.CallShape.Aspect;
import dev.halom.text.redaction.Redactor;
import dev.halom.text.transcript.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces a run's calls to their shapes, each in the light of what the run had seen when it was made. */
public final class CallShapes {
    private static final int MAX_CALLS = 2_000;
    private static final int MAX_LIST_ELEMENTS = 50;
    private static final int MAX_LISTS = 3;
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]{0,39}");

    private final SeenIds seen = new SeenIds();
    private final Deque<Step.Call> unseenResults = new ArrayDeque<>();
    private final Map<Integer, CallShape> shapes = new TreeMap<>();

    /** Whether the transcript shows how the run began. If not, an id may have come from the part that is missing. */
    private final boolean whole;

    private CallShapes(List<Step> steps, int maxShapes) {
        whole = !steps.isEmpty() && steps.get(0) instanceof Step.Said first && first.speaker() != Step.Speaker.AGENT;
        for (Step step : steps) {
            if (step instanceof Step.Said said && said.speaker() != Step.Speaker.AGENT) {
                seen.said(said.text());
            } else if (step instanceof Step.Call call) {
                seeResultsBefore(call.number());
                if (call.number() < maxShapes
                        && !call.tool().isEmpty()
                        && call.arguments().isObject()) {
                    shapes.put(call.number(), shape(call.tool(), call.arguments()));
                }
                // An error that repeats a wrong id is no source of it.
                if (call.worked()) {
                    unseenResults.add(call);
                }
            }
        }
    }

    public static CallShapes of(List<Step> steps) {
        return new CallShapes(steps, MAX_CALLS);
    }

    /** Arguments that came as text. What is not JSON, or is too long to be worth parsing, has no shape. */
    public static JsonNode parseArguments(String text) {
        return Objects.requireNonNullElse(SeenIds.parsed(text.strip()), MissingNode.getInstance());
    }

    /** Null for a call whose tool or arguments the transcript does not show. */
    public @Nullable CallShape of(Step.Call call) {
        return shapes.get(call.number());
    }

    /** The shape that a call would have if it came after these steps. */
    public static CallShape next(List<Step> steps, String tool, JsonNode arguments) {
        CallShapes run = new CallShapes(steps, 0);
        run.seeResultsBefore(Integer.MAX_VALUE);
        return run.shape(tool, arguments);
    }

    private void seeResultsBefore(int number) {
        while (!unseenResults.isEmpty() && unseenResults.peek().seenFrom() <= number) {
            Step.Call call = unseenResults.remove();
            List<String> asked = new ArrayList<>();
            call.arguments().forEach(value -> asked.addAll(idsIn(List.of(value))));
            seen.answered(call.result().text(), asked);
        }
    }

    private CallShape shape(String tool, JsonNode arguments) {
        Map<String, List<JsonNode>> values = new TreeMap<>();
        Map<String, Integer> lists = new TreeMap<>();
        List<CallShape.Trait> traits = new ArrayList<>();
        for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
            String name = argument.getKey();
            JsonNode value = argument.getValue();
            if (isName(name) && traits.size() < CallShape.MAX_TRAITS) {
                if (!value.isNull()) {
                    traits.add(trait(Aspect.PASSED, name, "", ""));
                }
                if (!isRedacted(value)) {
                    traits.add(trait(Aspect.TYPE, name, "", type(value)));
                }
                collect(values, name, value, true);
                if (value.isArray() && lists.size() < MAX_LISTS) {
                    lists.put(name, value.size());
                }
            }
        }
        lists.forEach((one, size) -> lists.forEach((other, otherSize) -> {
            if (one.compareTo(other) < 0) {
                traits.add(trait(Aspect.LENGTH, one, other, size.equals(otherSize) ? Aspect.EQUAL : "different"));
            }
        }));
        values.forEach((name, each) -> describe(traits, name, each));
        return new CallShape(
                tool,
                traits.stream()
                        .limit(CallShape.MAX_TRAITS)
                        .sorted(Comparator.comparing(
                                        (CallShape.Trait trait) -> trait.facet().argument())
                                .thenComparing(trait -> trait.facet().aspect())
                                .thenComparing(trait -> trait.facet().detail()))
                        .toList());
    }

    /** A list's values count as its argument's, and the fields of an object in it as {@code argument.field}. */
    private static void collect(Map<String, List<JsonNode>> values, String name, JsonNode value, boolean outermost) {
        if (value.isArray()) {
            for (int i = 0; i < Math.min(value.size(), MAX_LIST_ELEMENTS); i++) {
                if (!value.get(i).isArray()) {
                    collect(values, name, value.get(i), outermost);
                }
            }
        } else if (value.isObject()) {
            for (Map.Entry<String, JsonNode> field :
                    outermost ? value.properties() : Set.<Map.Entry<String, JsonNode>>of()) {
                if (isName(name + '.' + field.getKey()) && values.size() < CallShape.MAX_TRAITS) {
                    collect(values, name + '.' + field.getKey(), field.getValue(), false);
                }
            }
        } else if (!isRedacted(value)) {
            values.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
        }
    }

    /** Spans are redacted before they get here, and a placeholder says nothing of the value that it replaced. */
    private static boolean isRedacted(JsonNode value) {
        return value.isTextual() && Redactor.holdsPlaceholder(value.textValue());
    }

    private void describe(List<CallShape.Trait> traits, String name, List<JsonNode> values) {
        Set<String> forms = new TreeSet<>();
        values.stream().filter(JsonNode::isTextual).forEach(value -> forms.add(ValueForms.of(value.textValue())));
        if (!forms.isEmpty()) {
            traits.add(trait(Aspect.FORMAT, name, "", oneOf(forms)));
        }
        Set<String> sources = new HashSet<>();
        Map<String, Set<String>> states = new TreeMap<>();
        for (String id : idsIn(values)) {
            // A number may have been worked out, such as a price.
            if (whole && values.get(0).isTextual()) {
                sources.add(seen.sourceOf(id));
            }
            seen.stateOf(id)
                    .forEach((field, state) -> states.computeIfAbsent(field, key -> new TreeSet<>())
                            .add(state));
        }
        Stream.of(Aspect.FROM_NOWHERE, Aspect.FROM_USER, Aspect.FROM_RESULT)
                .filter(sources::contains)
                .findFirst()
                .ifPresent(source -> traits.add(trait(Aspect.SOURCE, name, "", source)));
        states.forEach((field, each) -> traits.add(trait(Aspect.STATE, name, field, oneOf(each))));
    }

    private static List<String> idsIn(List<JsonNode> values) {
        return values.stream()
                .filter(value ->
                        value.isIntegralNumber() || (value.isTextual() && ValueForms.isIdLike(value.textValue())))
                .map(JsonNode::asText)
                .toList();
    }

    private static String oneOf(Set<String> values) {
        return values.size() == 1 ? values.iterator().next() : Aspect.MIXED;
    }

    private static String type(JsonNode value) {
        return switch (value.getNodeType()) {
            case ARRAY -> value.isEmpty() ? Aspect.EMPTY_LIST : Aspect.LIST;
            case OBJECT -> "an object";
            case NUMBER -> value.isIntegralNumber() ? "a whole number" : "a decimal number";
            case NULL -> Aspect.NULL;
            case BOOLEAN -> "true or false";
            default -> "a string";
        };
    }

    /** A key that is no identifier may be a user's data, as in a map by name. */
    static boolean isName(String key) {
        return NAME.matcher(key).matches();
    }

    private static CallShape.Trait trait(Aspect aspect, String argument, String detail, String value) {
        return new CallShape.Trait(new CallShape.Facet(aspect, argument, detail), value);
    }
}
