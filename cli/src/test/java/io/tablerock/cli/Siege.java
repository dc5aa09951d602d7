package io.tablerock.cli;

import static io.tablerock.cli.Wire.bytes;
import static io.tablerock.cli.Wire.head;
import static io.tablerock.cli.Wire.join;
import static io.tablerock.cli.Wire.request;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The ways in which clients hold a server's memory, by opening connections and then neither finishing nor reading. */
enum Siege {
    IDLE_CONNECTIONS(10_000, () -> bytes("")),
    HALF_SENT_URLS(1500, () -> bytes("GET /" + "x".repeat(120_000))),
    HALF_SENT_HEADERS(1500, () -> bytes("GET / HTTP/1.1\r\n" + ("a:" + "b".repeat(1000) + "\r\n").repeat(60))),
    TINY_HEADERS(200, () -> bytes("GET / HTTP/1.1\r\n" + "a:\r\n".repeat(30_000))),
    FOLDED_HEADERS(200, () -> bytes("GET / HTTP/1.1\r\na:\r\n" + " b\r\n".repeat(30_000))),
    TINY_TRAILERS(
            200, () -> bytes("PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n" + "a:\r\n".repeat(30_000))),
    IDLE_AFTER_LONG_URLS(1500, () -> bytes("GET /" + "x".repeat(120_000) + " HTTP/1.1\r\n\r\n")),
    HALF_SENT_SMALL_BODIES(10_000, () -> bytes("PUT / HTTP/1.1\r\nContent-Length: 8000\r\n\r\n" + "x".repeat(7999))),
    HALF_SENT_LARGE_BODIES(500, () -> join(head("POST", "$batch", 4 << 20), new byte[100_000])),
    PIPELINES(150, () -> join(request("PUT", Load.SMALL_ENTITY, "{}"), bytes("GET / HTTP/1.1\r\n\r\n".repeat(3000)))),
    UNREAD_BACKUPS(20, () -> request("GET", "-/backup", "")),
    UNFINISHED_RESTORES(20, () -> join(head("PUT", "-/restore/replace", 1L << 30), bytes("tablerock backup 1\n"))),
    UNREAD_PAGES(100, Load::page),
    UNREAD_BATCHED_READS(150, () -> join(Load.batchedRead(), Load.batchedRead()));

    /** Enough to have filled the default heap several times over, if nothing bounded them. */
    final int connections;

    @SuppressWarnings("ImmutableEnumChecker") // A function of the time alone, which signatures cover.
    private final Supplier<byte[]> opening;

    Siege(int connections, Supplier<byte[]> opening) {
        this.connections = connections;
        this.opening = opening;
    }

    /** Whether the clients have no credential. */
    boolean byStrangers() {
        return !new String(opening.get(), UTF_8).contains("Authorization");
    }

    /** Runs {@code meanwhile} with that many connections open, and then drops them. */
    void during(Wire wire, int count, Runnable meanwhile) {
        hold(wire, count, opening.get(), meanwhile);
    }

    static void hold(Wire wire, int count, byte[] opening, Runnable meanwhile) {
        List<SocketChannel> held = new ArrayList<>();
        try (Closeable all = () -> {
            for (SocketChannel channel : held) {
                channel.close();
            }
        }) {
            while (held.size() < count) {
                held.add(wire.abandon(opening));
            }
            meanwhile.run();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
