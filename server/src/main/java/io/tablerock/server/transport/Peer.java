package io.tablerock.server.transport;

import java.net.InetAddress;
import java.util.concurrent.Executor;

/** The client of a connection, and the event loop that serves it. */
public record Peer(InetAddress address, boolean secure, Executor loop) {}
