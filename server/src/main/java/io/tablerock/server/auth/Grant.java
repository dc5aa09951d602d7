package io.tablerock.server.auth;

import io.tablerock.protocol.operation.Operation;

/** What a verified credential allows. */
@FunctionalInterface
public interface Grant {
    Grant EVERYTHING = operation -> operation;

    /** The operation to run, narrowed to the rows that the holder may see. Throws {@link ServiceException} to deny it. */
    Operation admit(Operation operation);
}
