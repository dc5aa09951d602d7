package io.tablerock.cli.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertificateException;

/** A command failed for a reason that its message explains in one line. */
public class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }

    /** {@code action} is what could not be done, such as {@code "read people.csv"}. */
    public static CommandException cannot(String action, IOException failure) {
        return new CommandException("cannot " + action + ": " + reasonOf(failure));
    }

    /** The line for the user. A spool's exception has the action that failed for its message. */
    public static String messageOf(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        return failure instanceof UncheckedIOException unchecked
                ? messageOf(cannot(message, requireNonNull(unchecked.getCause())))
                : message;
    }

    /** These exceptions' own messages are only a name, or are meant for programmers. */
    private static String reasonOf(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure.getCause() instanceof CertificateException
                && String.valueOf(failure.getMessage()).contains("PKIX")) {
            return "its certificate is not one that Java trusts";
        }
        if (failure instanceof EOFException) {
            return "it ends too early";
        }
        if (failure instanceof UnknownHostException) {
            return "no such host";
        }
        return requireNonNullElse(
                failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage(),
                failure.getClass().getSimpleName());
    }
}
