package io.tablerock.server.transport;

import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;

/** The client of a connection, and the event loop that serves it. */
public record Peer(InetAddress address, boolean secure, EventExecutor loop) {}
