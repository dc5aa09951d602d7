package io.tablerock.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.Change;
import io.tablerock.cli.client.Reply;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.TableName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock entity}. */
@Command(
        name = "entity",
        description = "Read, write and delete one entity.",
        footer = {
            "%nExamples:",
            "  tablerock entity put people uk 1815 Name=Ada Age=36 Born:DateTime=1815-12-10",
            "  tablerock entity merge people '{\"PartitionKey\":\"uk\",\"RowKey\":\"1815\",\"Age\":37}'",
            "  tablerock entity get people uk 1815"
        })
public final class EntityCommand {
    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    static final class Address {
        @Parameters(index = "0", paramLabel = "TABLE")
        private @Nullable TableName table;

        @Parameters(index = "1", paramLabel = "PARTITION_KEY")
        private String partitionKey = "";

        @Parameters(index = "2", paramLabel = "ROW_KEY")
        private String rowKey = "";

        EntityKey key() {
            if (!EntityKey.isLegal(partitionKey) || !EntityKey.isLegal(rowKey)) {
                throw new CommandException("no key can hold / \\ # ? or a control character");
            }
            return new EntityKey(partitionKey, rowKey);
        }
    }

    static final class Content {
        @Parameters(index = "0", paramLabel = "TABLE")
        private @Nullable TableName table;

        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "ENTITY",
                description =
                        "PARTITION_KEY ROW_KEY [NAME[:TYPE]=VALUE...], or the entity as JSON, or - to read that from standard input.")
        private List<String> words = new ArrayList<>();
    }

    static final class Condition {
        @Option(names = "--if-match", paramLabel = "ETAG", description = "Only if the entity has this ETag; * for any.")
        private @Nullable String etag;
    }

    @Command(name = "get", description = "Print an entity as one line of JSON, with its ETag.")
    void get(@Mixin Address address) {
        Stdout.line(service.table(requireNonNull(address.table)).get(address.key()));
    }

    @Command(name = "put", description = "Insert an entity, or replace the one with its key.")
    void put(@Mixin Content content, @Mixin Condition condition) {
        write(EntityWrite.Action.REPLACE, content, condition);
    }

    @Command(name = "merge", description = "Insert an entity, or set these properties of the one with its key.")
    void merge(@Mixin Content content, @Mixin Condition condition) {
        write(EntityWrite.Action.MERGE, content, condition);
    }

    @Command(name = "delete", description = "Delete an entity.")
    void delete(@Mixin Address address, @Mixin Condition condition, @Mixin Confirmation confirmation) {
        String entity = Row.nameOf(address.key());
        confirmation.require("delete " + entity + " from the table " + address.table + " at " + service.connection());
        service.table(requireNonNull(address.table))
                .write(List.of(Change.delete(address.key(), requireNonNullElse(condition.etag, "*"))));
        json.report(Json.object("deleted", true), "Deleted " + entity + ".");
    }

    private void write(EntityWrite.Action action, Content content, Condition condition) {
        Row row = EntityArguments.parse(content.words);
        Reply reply = service.table(requireNonNull(content.table))
                .write(List.of(new Change(action, row.key(), row.properties(), condition.etag)));
        json.report(
                Json.object("etag", requireNonNullElse(reply.header().apply("ETag"), "")),
                "Wrote " + Row.nameOf(row.key()) + ".");
    }
}
