package io.tablerock.server.monitor;

/** Is told of each answered request, once. It is called on event loops, several at a time, so it must not block. */
@FunctionalInterface
public interface RequestObserver {
    void finished(FinishedRequest request);
}
