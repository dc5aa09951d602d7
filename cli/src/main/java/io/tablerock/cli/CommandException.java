package io.tablerock.cli;

/** A command failed for a reason that its message explains in one line. */
final class CommandException extends RuntimeException {
    CommandException(String message) {
        super(message);
    }
}
