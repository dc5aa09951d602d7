package io.tablerock.server.transport;

/** Where a {@link Connection} is in its request. */
enum State {
    IDLE(10 * 60),
    RECEIVING_HEAD(60),
    RECEIVING_BODY(60),
    AWAITING_BODY_MEMORY(30),
    AWAITING_WORK_MEMORY(30),
    HANDLING(Integer.MAX_VALUE),
    /** Being handled while its body arrives. An {@link Inflow} keeps time for itself, as does an {@link Outflow}. */
    STREAMING_IN(Integer.MAX_VALUE),
    STREAMING_OUT(Integer.MAX_VALUE),
    SENDING(60),
    /** Discarding input after the last answer, as closing with some unread would reset the connection and lose it. */
    CLOSING(5);

    /** How long a connection may stay in this state. Bytes that trickle in do not extend it. */
    final int secondsMax;

    State(int secondsMax) {
        this.secondsMax = secondsMax;
    }

    boolean awaitsMemory() {
        return this == AWAITING_BODY_MEMORY || this == AWAITING_WORK_MEMORY;
    }

    /** Whether the client is to send next. */
    boolean awaitsInput() {
        return this == IDLE || this == RECEIVING_HEAD || this == RECEIVING_BODY;
    }
}
