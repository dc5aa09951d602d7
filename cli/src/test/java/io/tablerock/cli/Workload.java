package io.tablerock.cli;

import java.util.Map;
import java.util.Random;

/**
 * One client that changes tables of its own, a request at a time, and knows what they must hold. To put a feature under
 * the crash, power-loss and I/O error tests, write one of these and add it to {@link Writers}.
 *
 * <p>A state is any flat description of those tables, such as {@code table/partition/row} to a value.
 */
interface Workload {
    /** One request, which must take full effect or none. */
    @FunctionalInterface
    interface Request {
        void send(Clients clients);
    }

    /** Picks a request that suits the state, and changes the state to what the request will make it. */
    Request next(Map<String, String> state, Random random);

    /** Reads the state from a server that nobody is writing to. */
    Map<String, String> observe(Clients clients);
}
