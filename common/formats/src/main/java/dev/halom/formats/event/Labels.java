package dev.halom.formats.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halom.formats.json.Fields;
import dev.halom.formats.json.InvalidFieldException;
import dev.halom.formats.util.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** Where a run took place, as {@code name:value} texts such as {@code repo:sympy}. Labels are no part of an id. */
public final class Labels {
    public static final int MAX = 8;

    private Labels() {}

    /** From an event's {@code labels} object, in order of name. */
    public static List<String> read(Fields fields) {
        if (!fields.has("labels")) {
            return List.of();
        }
        if (!fields.raw("labels").isObject()) {
            throw fields.invalid("labels", "must be an object, such as {\"repo\": \"shop\"}");
        }
        Fields values = Fields.of(fields.raw("labels"));
        List<String> labels = new ArrayList<>();
        for (Map.Entry<String, JsonNode> label : fields.raw("labels").properties()) {
            JsonNode value = label.getValue();
            if (value.isContainerNode()) {
                throw fields.invalid("labels", "must have strings for values");
            }
            String text = value.isBoolean() ? value.asText() : values.text(label.getKey());
            if (!text.isBlank()) {
                labels.add(of(label.getKey(), text));
            }
        }
        return checked(labels);
    }

    /** From {@code repo:sympy,env:ci}, as a read gives them. */
    public static List<String> parse(Collection<String> parts) {
        List<String> labels = new ArrayList<>();
        for (String part : parts) {
            int colon = part.indexOf(':');
            if (colon < 0 || part.substring(colon + 1).isBlank()) {
                throw new InvalidFieldException("labels", "must be name:value pairs, such as repo:shop,env:ci");
            }
            labels.add(of(part.substring(0, colon), part.substring(colon + 1)));
        }
        return checked(labels);
    }

    private static String of(String givenName, String givenValue) {
        String name = Fields.checkedName("labels", givenName).toLowerCase(Locale.ROOT);
        String value = Fields.checkedName("labels", givenValue);
        if (name.isEmpty() || name.contains(":") || name.contains(",") || value.contains(",")) {
            throw new InvalidFieldException("labels", "needs names with no colon or comma, and values with no comma");
        }
        return name + ':' + value;
    }

    private static List<String> checked(List<String> labels) {
        List<String> distinct = List.copyOf(new TreeSet<>(labels));
        if (distinct.size() > MAX) {
            throw new InvalidFieldException("labels", "has more than " + MAX + " entries");
        }
        // In order of text, the labels of one name are neighbours.
        for (int i = 1; i < distinct.size(); i++) {
            if (name(distinct.get(i)).equals(name(distinct.get(i - 1)))) {
                throw new InvalidFieldException("labels", "gives one name two values");
            }
        }
        return distinct;
    }

    public static String name(String label) {
        return label.substring(0, label.indexOf(':'));
    }

    public static String value(String label) {
        return label.substring(label.indexOf(':') + 1);
    }

    /** With those of {@code more} whose names are new, for as long as there is room. */
    public static List<String> merge(List<String> labels, List<String> more) {
        List<String> merged = labels;
        for (String label : more) {
            if (merged.stream().noneMatch(known -> name(known).equals(name(label)))) {
                merged = Lists.plusIfNew(merged, label, MAX);
            }
        }
        return merged;
    }
}
