package io.tablerock.protocol.model;

/** Carries a {@link Failure} out of a parser or a check. It is an answer rather than a bug, so it has no stack trace. */
public final class ServiceException extends RuntimeException {
    private final Failure failure;

    public ServiceException(Failure failure) {
        super(failure.message(), null, false, false);
        this.failure = failure;
    }

    /** Azure's refusal of a key or a date that is well formed but not allowed. */
    static ServiceException outOfRange(String name, String value) {
        return ServiceError.OUT_OF_RANGE_INPUT.exception(
                "The '" + name + "' parameter of value '" + value + "' is out of range.");
    }

    public Failure failure() {
        return failure;
    }

    public ServiceException at(int operationIndex) {
        return new ServiceException(failure.at(operationIndex));
    }
}
