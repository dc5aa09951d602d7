package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.AccessPolicies;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stderr;
import io.tablerock.interchange.format.AzuriteFile;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.SortedRows;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock import-azurite}. */
@Command(
        name = "import-azurite",
        description = "Load one account's tables from Azurite's data file. All are checked before any row is written.",
        footer = {"%nExample:", "  tablerock import-azurite " + AzuriteFile.NAME})
public final class ImportAzuriteCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description = "The file, or its folder. Stop Azurite first: it saves only now and then.")
    private Path path = Path.of("");

    @Option(
            names = "--account",
            paramLabel = "NAME",
            description = "Which account of the file. Default: the connection's, or else the only one.")
    private @Nullable String account;

    @Option(
            names = "--if-exists",
            paramLabel = "ACTION",
            description = "For a key that is taken: fail (the default), skip, merge or replace.")
    private IfExists ifExists = IfExists.FAIL;

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    private interface TableVisitor {
        /** Returns whether to go on. */
        boolean visit(TableName table, List<AccessPolicy> policies, SortedRows rows);
    }

    @Override
    public Integer call() {
        Path file = Files.isDirectory(path) ? path.resolve(AzuriteFile.NAME) : path;
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandException(file + " is read twice, so it must be a plain file");
        }
        ServiceClient client = ServiceClient.forBulkWork(service.connection());
        forEachTable(file, (table, policies, rows) -> true);
        return BulkWrite.run(parallel, pool -> {
            List<TableImport> results = new ArrayList<>();
            forEachTable(file, (table, policies, rows) -> {
                TableImport result = load(new TableClient(client, table), policies, rows, pool);
                results.add(result);
                if (result.failure() == null) {
                    json.tell(result.summary());
                }
                return result.failure() == null;
            });
            json.print(
                    Json.object(
                            "tables", results.stream().map(TableImport::details).toList()),
                    () -> {});
            if (results.isEmpty()) {
                json.tell("The file has no tables.");
                return null;
            }
            return results.get(results.size() - 1).failure();
        });
    }

    private TableImport load(TableClient table, List<AccessPolicy> policies, SortedRows rows, WritePool pool) {
        if (!policies.isEmpty() && table.service().connection().key() == null) {
            Stderr.line("Left out the access policies of " + table.name() + ", which need the account's key.");
        } else if (!policies.isEmpty()) {
            BulkWrite.feed(pool, () -> {
                table.createIfMissing();
                new AccessPolicies(table).addMissing(policies);
            });
        }
        return TableImport.write(table, rows, ifExists, pool);
    }

    private void forEachTable(Path file, TableVisitor visitor) {
        try (AzuriteFile source = new AzuriteFile(Files.newInputStream(file))) {
            String chosen = accountAmong(source.tables().stream()
                    .map(AzuriteFile.Table::account)
                    .distinct()
                    .toList());
            for (AzuriteFile.Table table = source.nextTable(); table != null; table = source.nextTable()) {
                if (table.account().equals(chosen) && !visit(source, table, visitor)) {
                    return;
                }
            }
        } catch (BadInputException bad) {
            throw new CommandException(file + ": " + bad.getMessage());
        } catch (IOException failure) {
            throw CommandException.cannot("read " + file, failure);
        }
    }

    private boolean visit(AzuriteFile source, AzuriteFile.Table table, TableVisitor visitor) throws IOException {
        try (SortedRows rows = new SortedRows(ifExists)) {
            try (Progress progress = Progress.ofRows("Reading " + table.name(), Progress.UNKNOWN)) {
                rows.fill(() -> {
                    Entity entity = source.nextEntity();
                    progress.advance(1);
                    return entity == null ? null : new Row(entity.key(), entity.properties(), 0);
                });
            }
            return visitor.visit(table.name(), table.settings().accessPolicies(), rows);
        }
    }

    private String accountAmong(List<String> accounts) {
        String wanted = requireNonNullElse(account, service.connection().account());
        if (accounts.contains(wanted) || accounts.isEmpty()) {
            return wanted;
        }
        if (account == null && accounts.size() == 1) {
            return accounts.get(0);
        }
        throw new CommandException(
                "the file's accounts are " + String.join(", ", accounts) + "; choose one with --account");
    }
}
