package io.tablerock.interchange.format;

/** A file cannot be read as entities. The message gives the place and the cause, but not the file's name. */
public final class BadInputException extends RuntimeException {
    private static final int QUOTED_LENGTH_MAX = 60;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException atLine(long line) {
        return at("line " + line);
    }

    BadInputException at(String place) {
        return new BadInputException(place + ": " + getMessage());
    }

    /** Text from a file, cut to a length that suits a message. */
    static String quote(String text) {
        return "'" + (text.length() > QUOTED_LENGTH_MAX ? text.substring(0, QUOTED_LENGTH_MAX) + "..." : text) + "'";
    }
}
