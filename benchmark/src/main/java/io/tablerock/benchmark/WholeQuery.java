package io.tablerock.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;

/** Runs a query to its last page, which the {@link Driver} cannot, as it keeps no continuation. */
final class WholeQuery {
    private WholeQuery() {}

    /** Throws {@link Call.WrongAnswer} unless it finds that many receipts. */
    static void run(Peer peer, String table, String filter, long receipts) {
        String query = "http://127.0.0.1:" + peer.port() + "/" + Calls.ACCOUNT + "/" + table + "()?"
                + Calls.readSas(table) + "&$filter=" + encode(filter);
        long found = 0;
        try {
            for (String next = ""; next != null; ) {
                URLConnection page = URI.create(query + next).toURL().openConnection();
                page.setRequestProperty("Accept", "application/json;odata=minimalmetadata");
                try (InputStream body = page.getInputStream()) {
                    found += new String(body.readAllBytes(), ISO_8859_1).split(Calls.ROW_MARKER, -1).length - 1;
                }
                String partition = page.getHeaderField("x-ms-continuation-NextPartitionKey");
                next = partition == null
                        ? null
                        : "&NextPartitionKey=" + encode(partition) + "&NextRowKey="
                                + encode(page.getHeaderField("x-ms-continuation-NextRowKey"));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        if (found != receipts) {
            throw new Call.WrongAnswer(peer + " found " + found + " receipts, not " + receipts + ", for " + filter);
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
