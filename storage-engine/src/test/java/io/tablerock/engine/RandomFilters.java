package io.tablerock.engine;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Random values, and random filters together with what they mean, worked out apart from the code under test. */
final class RandomFilters {
    static final List<String> KEYS =
            List.of("", " ", "a", "a ", "ab", "b", "B", "it's", "\u00e9", "\ud83d\ude00", "\uff5e");
    static final List<String> NAMES = List.of("a", "A", "b", "\u00f1");

    private static final List<String> LITERALS = Stream.concat(
                    KEYS.stream(), Stream.of("\0", "a\0", "a\0b", "a\1", "a/", "\uffff"))
            .toList();
    private static final List<String> OPERATORS = List.of("eq", "ne", "gt", "ge", "lt", "le");

    /** A Binary, as lower-case hex, which orders as its bytes do. */
    record Hex(String digits) {}

    /** {@code meaning} takes every property of a row by name, the system ones too. */
    record Sample(String text, Predicate<Map<String, Object>> meaning) {}

    private final Random random;

    RandomFilters(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Object value() {
        return switch (random.nextInt(8)) {
            case 0 -> pick(LITERALS);
            case 1 -> random.nextBoolean();
            case 2 -> pick(List.of(Integer.MIN_VALUE, -1, 0, 3, 256));
            case 3 -> pick(List.of(Long.MIN_VALUE, -1L, 3L, 1L << 40));
            case 4 -> pick(List.of(-1.5, 0.0, 3.0, 1e20, Double.NaN, Double.NEGATIVE_INFINITY));
            case 5 ->
                Instant.parse(
                        pick(List.of("1601-01-01T00:00:00Z", "2020-01-01T00:00:00.0000001Z", "9999-01-01T00:00:00Z")));
            case 6 -> new UUID(pick(List.of(1L, -1L, 1L << 32)), pick(List.of(1L, -1L)));
            default -> new Hex(pick(List.of("", "00", "0001", "7f", "80")));
        };
    }

    static Value stored(Object value) {
        if (value instanceof Hex hex) {
            return Value.of(HexFormat.of().parseHex(hex.digits));
        }
        Map<Class<?>, EdmType> types = Map.of(
                String.class,
                EdmType.STRING,
                Boolean.class,
                EdmType.BOOLEAN,
                Integer.class,
                EdmType.INT32,
                Long.class,
                EdmType.INT64,
                Double.class,
                EdmType.DOUBLE,
                Instant.class,
                EdmType.DATE_TIME,
                UUID.class,
                EdmType.GUID);
        return Value.parse(types.get(value.getClass()), value.toString());
    }

    Sample filter(int depth, List<Instant> timestamps) {
        if (depth == 0 || random.nextInt(5) == 0) {
            return leaf(timestamps);
        }
        Sample left = filter(depth - 1, timestamps);
        Sample right = filter(depth - 1, timestamps);
        return switch (random.nextInt(5)) {
            case 0 -> new Sample("not (" + left.text + ")", left.meaning.negate());
            case 1, 2 -> new Sample("(" + left.text + ")and(" + right.text + ")", left.meaning.and(right.meaning));
            default -> new Sample(left.text + " or " + right.text, left.meaning.or(right.meaning));
        };
    }

    private Sample leaf(List<Instant> timestamps) {
        String name = pick(NAMES);
        boolean constant = random.nextBoolean();
        return switch (random.nextInt(12)) {
            case 0 -> new Sample(name, row -> Objects.equals(row.get(name), true));
            case 1 -> new Sample(String.valueOf(constant), row -> constant);
            case 2 -> comparison("Timestamp", pick(timestamps));
            case 3, 4, 5 -> comparison("PartitionKey", pick(LITERALS));
            case 6, 7 -> comparison("RowKey", pick(LITERALS));
            default ->
                comparison(
                        name,
                        Stream.generate(this::value)
                                .filter(value -> !(value instanceof Double number) || Double.isFinite(number))
                                .findFirst()
                                .orElseThrow());
        };
    }

    private Sample comparison(String name, Object literal) {
        String operator = pick(OPERATORS);
        String mirrored = operator.equals("eq") || operator.equals("ne")
                ? operator
                : (operator.charAt(0) == 'g' ? "l" : "g") + operator.charAt(1);
        String text = random.nextBoolean()
                ? name + " " + operator + " " + spell(literal)
                : spell(literal) + " " + mirrored + " " + name;
        return new Sample(text, row -> row.containsKey(name) && holds(row.get(name), operator, literal));
    }

    private static String spell(Object literal) {
        if (literal instanceof String text) {
            return "'" + text.replace("'", "''") + "'";
        }
        if (literal instanceof Hex hex) {
            return "X'" + hex.digits + "'";
        }
        return literal instanceof Long
                ? literal + "L"
                : literal instanceof Instant
                        ? "datetime'" + literal + "'"
                        : literal instanceof UUID ? "guid'" + literal + "'" : literal.toString();
    }

    private static boolean holds(Object value, String operator, Object literal) {
        if (value instanceof Double number && number.isNaN() && literal instanceof Number) {
            return operator.equals("ne");
        }
        int order = order(value, literal);
        return order == 0
                ? operator.matches("eq|ge|le")
                : order < 0 ? operator.matches("ne|lt|le") : operator.matches("ne|gt|ge");
    }

    private static int order(Object value, Object literal) {
        if (value instanceof Double number && literal instanceof Number bound) {
            return number.compareTo(bound.doubleValue());
        }
        if ((value instanceof Long && literal instanceof Integer)
                || (value instanceof Number && value.getClass() == literal.getClass())) {
            return Long.compare(((Number) value).longValue(), ((Number) literal).longValue());
        }
        if (value.getClass() != literal.getClass()) {
            return -1;
        }
        if (value instanceof Hex hex) {
            return hex.digits.compareTo(((Hex) literal).digits);
        }
        return value instanceof Instant time
                ? time.compareTo((Instant) literal)
                : value.toString().compareTo(literal.toString());
    }
}
