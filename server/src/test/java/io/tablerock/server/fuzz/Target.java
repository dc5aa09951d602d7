package io.tablerock.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One parser under the fuzzer.
 *
 * @param check may refuse its input with a 4xx or a 501. Anything else that it throws is a fault
 * @param seeds inputs that pass the check unrefused, from which the fuzzer sets out
 */
record Target(String name, Consumer<byte[]> check, List<byte[]> seeds) {
    static Target ofBytes(String name, Consumer<byte[]> check, String... seeds) {
        return new Target(
                name, check, Stream.of(seeds).map(seed -> seed.getBytes(UTF_8)).toList());
    }

    /** For text from a request's head, which has one character for each byte. */
    static Target ofText(String name, Consumer<String> check, String... seeds) {
        return ofBytes(name, input -> check.accept(new String(input, ISO_8859_1)), seeds);
    }

    @Override
    public String toString() {
        return name;
    }
}
