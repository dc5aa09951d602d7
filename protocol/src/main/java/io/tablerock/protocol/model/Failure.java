package io.tablerock.protocol.model;

/**
 * Why a request was refused.
 *
 * @param index the position of the operation at fault in its transaction; 0 when there is only one
 */
public record Failure(ServiceError error, String message, int index) {
    public Failure at(int operationIndex) {
        return new Failure(error, message, operationIndex);
    }
}
