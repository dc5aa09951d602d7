package io.tablerock.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.cli.console.CommandException;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.DecimalMark;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.ReadOptions;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.format.RowReader;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.payload.JsonText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An entity as a command line gives it: JSON, or two keys followed by JSON or by {@code NAME[:TYPE]=VALUE} words. */
final class EntityArguments {
    private static final Pattern ASSIGNMENT = Pattern.compile("([^:=]+)(?::(\\w+))?=(.*)", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

    private EntityArguments() {}

    static Row parse(List<String> words) {
        try (RowReader reader = Format.JSON.read(jsonOf(words), ReadOptions.DEFAULT)) {
            Row row = reader.next();
            if (row == null || reader.next() != null) {
                throw new CommandException("give exactly one entity; 'tablerock import' takes many");
            }
            return row;
        } catch (BadInputException bad) {
            throw new CommandException(String.valueOf(bad.getMessage()).replaceFirst("^line 1: ", ""));
        } catch (IOException failure) {
            throw CommandException.cannot("read the entity", failure);
        }
    }

    private static InputStream jsonOf(List<String> words) {
        if (words.size() == 1) {
            String word = words.get(0);
            if (!word.equals("-") && !isObject(word)) {
                throw new CommandException(
                        "give a PartitionKey and a RowKey, or the entity as JSON, or - for standard input");
            }
            return word.equals("-") ? System.in : new ByteArrayInputStream(word.getBytes(UTF_8));
        }
        StringJoiner members = new StringJoiner(",", "{", "}")
                .add(member(PropertyNames.PARTITION_KEY, words.get(0)))
                .add(member(PropertyNames.ROW_KEY, words.get(1)));
        for (String word : words.subList(2, words.size())) {
            members.add(
                    isObject(word) ? word.substring(word.indexOf('{') + 1, word.lastIndexOf('}')) : membersOf(word));
        }
        return new ByteArrayInputStream(members.toString().getBytes(UTF_8));
    }

    private static String membersOf(String assignment) {
        Matcher parts = ASSIGNMENT.matcher(assignment);
        if (!parts.matches()) {
            throw new CommandException("'" + assignment + "' is neither NAME=VALUE nor NAME:TYPE=VALUE");
        }
        String name = parts.group(1);
        String value = parts.group(3);
        if (parts.group(2) != null) {
            return member(name + "@odata.type", parts.group(2)) + "," + member(name, value);
        }
        return isLiteral(value) ? JsonText.quote(name) + ":" + value : member(name, value);
    }

    /** Whether a value needs no stated type to be other than a String. {@code 007} stays text, as does too long a number. */
    private static boolean isLiteral(String value) {
        return value.matches("true|false")
                || (NUMBER.matcher(value).matches() && DecimalMark.POINT.typeOf(value) != EdmType.STRING);
    }

    private static String member(String name, String text) {
        return JsonText.quote(name) + ":" + JsonText.quote(text);
    }

    private static boolean isObject(String word) {
        return word.strip().startsWith("{") && word.strip().endsWith("}");
    }
}
