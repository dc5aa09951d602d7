package io.tablerock.cli.command;

import io.tablerock.cli.client.Query;
import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --filter} option. */
final class FilterOption {
    @Option(
            names = "--filter",
            paramLabel = "ODATA",
            description = "Only the entities that match, such as \"Age ge 18\".")
    private String filter = "";

    /** Checks the filter here, because Azurite takes some malformed ones to match everything. */
    Query query(List<String> select) {
        try {
            FilterParser.parse(filter);
        } catch (ServiceException malformed) {
            Failure failure = malformed.failure();
            throw new CommandException("the filter is not valid: "
                    + (failure.error() == ServiceError.NOT_IMPLEMENTED
                            ? "a filter can only compare properties with constants, and join such comparisons with and, or and not"
                            : failure.message()));
        }
        return new Query(filter.strip(), select.stream().map(String::strip).toList());
    }
}
