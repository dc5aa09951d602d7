package io.tablerock.server.fuzz;

import io.tablerock.protocol.model.ServiceException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What Jazzer calls. The first byte of an input picks the parser, and the rest is given to it. */
public final class Fuzzer {
    static final List<Target> TARGETS = Stream.of(
                    RequestTargets.ALL, DocumentTargets.ALL, CredentialTargets.ALL, BackupTargets.ALL)
            .flatMap(List::stream)
            .toList();

    private Fuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0 || Byte.toUnsignedInt(input[0]) >= TARGETS.size()) {
            return;
        }
        try {
            TARGETS.get(input[0]).check().accept(Arrays.copyOfRange(input, 1, input.length));
        } catch (ServiceException refusal) {
            verify(refusal.failure().error().status() != 500, "bad input is not the server's error");
        }
    }

    /** Stands in for AssertJ, which would take most of the fuzzer's time. */
    static void verify(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError(claim);
        }
    }

    /** What was accepted must, once written out, be accepted again and mean the same. */
    static <T> void verifyReadsBack(T value, Supplier<T> writtenAndRead) {
        try {
            verify(value.equals(writtenAndRead.get()), "it reads back the same");
        } catch (ServiceException refusal) {
            throw new AssertionError("the server refuses what it wrote", refusal);
        }
    }
}
