package io.tablerock.engine.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link Store} must do. An implementation is supported when a subclass of this passes. */
public abstract class StoreContract {
    private static final KeyRange EVERYTHING = new KeyRange(key("a"), key("z"));

    protected Store store;

    protected abstract Store open();

    @BeforeEach
    void openStore() {
        store = open();
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void aCommitIsAllOrNothingAndNamesTheConditionThatFailed() {
        commit(put("b", Condition.ABSENT, 5, "five"));

        assertThat(commit(put("c", Condition.ABSENT, 6, "six"), put("b", Condition.version(4), 6, "six")))
                .isEqualTo(new CommitResult.Rejected(1, OptionalLong.of(5)));
        assertThat(commit(
                        new Mutation.Delete(key("b"), Condition.NONE),
                        new Mutation.Check(key("c"), Condition.version(6))))
                .isEqualTo(new CommitResult.Rejected(1, OptionalLong.empty()));
        assertThat(contents()).containsExactly("b=five@5");
    }

    @Test
    void aDerivationThatThrowsFailsItsOwnCommitAlone() {
        CompletableFuture<CommitResult> failing = store.commit(
                List.of(put("b", Condition.NONE, 1, "x"), new Mutation.Derive(key("c"), Condition.NONE, old -> {
                    throw new ArithmeticException();
                })));
        commit(put("d", Condition.NONE, 2, "y"));

        assertThatThrownBy(failing::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(contents()).containsExactly("d=y@2");
    }

    @Test
    void commitsInFlightTogetherSeeEachOther() {
        List<CompletableFuture<CommitResult>> inserts = new ArrayList<>();
        List<CompletableFuture<CommitResult>> appends = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            inserts.add(store.commit(List.of(put("b", Condition.ABSENT, 1, "x"))));
            appends.add(store.commit(List.of(new Mutation.Derive(
                    key("c"),
                    Condition.NONE,
                    old -> List.of(new Mutation.Put(
                            key("c"),
                            Condition.NONE,
                            1,
                            new byte[old.map(found -> found.value().length).orElse(0) + 1]))))));
        }

        assertThat(inserts.stream().map(CompletableFuture::join)).containsOnlyOnce(CommitResult.COMMITTED);
        assertThat(appends.stream().map(CompletableFuture::join)).containsOnly(CommitResult.COMMITTED);
        assertThat(store.get(key("c")).join().orElseThrow().value()).hasSize(500);
    }

    @Test
    void aDerivationWritesOtherKeysInItsCommitAndOnlyIfThatLands() {
        commit(put("b", Condition.ABSENT, 1, "old"), put("d", Condition.ABSENT, 1, "doomed"));
        Mutation move = new Mutation.Derive(
                key("b"),
                Condition.NONE,
                found -> List.of(
                        new Mutation.Put(
                                key("c"), Condition.NONE, 2, found.orElseThrow().value()),
                        new Mutation.Delete(key("d"), Condition.NONE)));

        commit(move, new Mutation.Check(key("e"), Condition.version(1)));
        assertThat(contents()).containsExactly("b=old@1", "d=doomed@1");
        commit(move);
        assertThat(contents()).containsExactly("b=old@1", "c=old@2");
    }

    @Test
    void aViewGetsSkipsAndSplitsAmongItsOwnRows() {
        commit(IntStream.range(100, 400)
                .mapToObj(i -> put("m" + i, Condition.ABSENT, i, "x"))
                .toArray(Mutation[]::new));
        try (View view = store.view()) {
            assertThat(view.get(key("n"))).isEmpty();
            commit(put("n", Condition.ABSENT, 1, "later"));
            List<Long> shown = new ArrayList<>();
            view.scan(EVERYTHING, row -> {
                row.skipTo(key("m" + (row.version() + (row.version() < 110 ? 2 : 100))));
                return shown.add(row.version());
            });

            assertThat(shown).isSorted().contains(100L, 102L, 108L, 110L, 210L, 310L);
            assertThat(view.get(List.of(key("m200"), key("n"), key("m101"))).stream()
                            .map(found -> found.map(Versioned::version)))
                    .containsExactly(Optional.of(200L), Optional.empty(), Optional.of(101L));
            view.splitPoint(EVERYTHING)
                    .ifPresent(point -> assertThat(
                                    new KeyRange(KeyRange.successor(key("m100")), KeyRange.successor(key("m399")))
                                            .contains(point))
                            .isTrue());
            assertThat(view.splitPoint(new KeyRange(key("m399"), key("z")))).isEmpty();
        }
    }

    @Test
    void aLeasedRecordIsNeverStaleAndHoldsCommitsToItsVersion() {
        Mutation premise = new Mutation.Premise(key("b"), Condition.version(1));
        assertThat(store.getLeased(key("b")).join()).isEmpty();
        commit(put("b", Condition.ABSENT, 1, "old"));
        assertThat(commit(premise, put("c", Condition.NONE, 1, "x"))).isEqualTo(CommitResult.COMMITTED);

        commit(put("b", Condition.version(1), 2, "new"));
        assertThat(store.getLeased(key("b")).join().map(Versioned::version)).contains(2L);
        assertThat(commit(premise, put("d", Condition.NONE, 1, "x")))
                .isEqualTo(new CommitResult.Rejected(0, OptionalLong.of(2)));

        commit(new Mutation.Delete(key("b"), Condition.NONE));
        store.settle().join();
        assertThat(store.getLeased(key("b")).join()).isEmpty();
        assertThat(contents()).containsExactly("c=x@1");
    }

    @Test
    void rangesOfAnyBytesAreScannedInOrderWhateverTheSizeOfTheValues() {
        Random random = new Random(7);
        NavigableMap<byte[], byte[]> rows = new TreeMap<>(Arrays::compareUnsigned);
        while (rows.size() < 300) {
            byte[] value = new byte[random.nextInt(30) == 0 ? 600_000 : random.nextInt(4000)];
            random.nextBytes(value);
            rows.put(randomKey(random), value);
        }
        rows.forEach((key, value) -> commit(new Mutation.Put(key, Condition.ABSENT, 1, value)));

        for (int i = 0; i < 100; i++) {
            // A bound need not be a whole key.
            List<byte[]> bounds = Stream.generate(() -> randomKey(random))
                    .limit(2)
                    .map(key -> Arrays.copyOf(key, 1 + random.nextInt(key.length)))
                    .sorted(Arrays::compareUnsigned)
                    .toList();
            KeyRange range = new KeyRange(bounds.get(0), bounds.get(1));
            List<byte[]> shown = new ArrayList<>();
            try (View view = store.view()) {
                view.prepare(List.of(range), 1 + random.nextInt(50)).join();
                view.scan(range, row -> {
                    assertThat(Arrays.mismatch(row.copyOfValue(), rows.get(row.copyOfKey())))
                            .isNegative();
                    return shown.add(row.copyOfKey());
                });
            }
            assertThat(shown)
                    .containsExactlyElementsOf(
                            rows.subMap(range.start(), range.end()).keySet());
        }
    }

    private static byte[] randomKey(Random random) {
        StringBuilder key = new StringBuilder("g");
        random.ints(random.nextInt(3), 0, 4).forEach(i -> key.append("\1\177\200\377".charAt(i)));
        key.append('\0');
        random.ints(random.nextInt(4), 0, 4).forEach(i -> key.append("\0\1\200\377".charAt(i)));
        return key.toString().getBytes(ISO_8859_1);
    }

    @Test
    void anEmptyValueIsNotAMissingOne() {
        commit(put("b", Condition.ABSENT, 1, ""));

        assertThat(store.get(key("b")).join().orElseThrow().value()).isEmpty();
        assertThat(store.get(key("c")).join()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 2000})
    void aViewKeepsItsRowsThroughCommitsAndPurges(int rows) {
        commit(IntStream.range(0, rows)
                .mapToObj(i -> put("m" + i, Condition.ABSENT, 1, "x".repeat(2000)))
                .toArray(Mutation[]::new));
        try (View before = store.view()) {
            assertThat(before.get(key("m0"))).isPresent();
            commit(put("l", Condition.ABSENT, 2, "below"), put("n", Condition.ABSENT, 2, "above"));
            store.purge(new KeyRange(key("m"), key("n")));

            assertThat(contents(before)).hasSize(rows);
            assertThat(contents()).containsExactly("l=below@2", "n=above@2");
        }
    }

    @Test
    void closingWaitsForOpenViewsAndLaterCallsFailCleanly() throws InterruptedException {
        commit(put("b", Condition.ABSENT, 1, "x"));
        View view = store.view();
        Thread closer = new Thread(store::close);
        closer.start();
        closer.join(200);

        assertThat(closer.isAlive()).isTrue();
        assertThat(contents(view)).containsExactly("b=x@1");
        view.close();
        closer.join();
        assertThatThrownBy(store::view).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> store.get(key("b")).join()).isInstanceOf(StoreException.class);
        assertThat(commit(put("c", Condition.NONE, 2, "y"))).isInstanceOf(CommitResult.Unavailable.class);
    }

    protected CommitResult commit(Mutation... mutations) {
        return store.commit(List.of(mutations)).join();
    }

    protected static Mutation put(String name, Condition condition, long version, String value) {
        return new Mutation.Put(key(name), condition, version, value.getBytes(UTF_8));
    }

    protected static byte[] key(String name) {
        return ("g\0" + name).getBytes(UTF_8);
    }

    protected List<String> contents() {
        try (View view = store.view()) {
            return contents(view);
        }
    }

    private static List<String> contents(View view) {
        List<String> rows = new ArrayList<>();
        view.scan(
                EVERYTHING,
                row -> rows.add(new String(row.copyOfKey(), UTF_8).substring(2) + "="
                        + new String(row.copyOfValue(), UTF_8) + "@" + row.version()));
        return rows;
    }

    @Test
    void aLargeCommitFindsAKeyThatIsTakenWhereverItLies() {
        List<Mutation> inserts = IntStream.range(10, 40)
                .mapToObj(i -> put("m" + i, Condition.ABSENT, 2, "new"))
                .toList();
        for (int taken : List.of(0, 15, 29)) {
            // Not awaited, so that it is sometimes in the same group.
            CompletableFuture<CommitResult> earlier =
                    store.commit(List.of(put("m" + (10 + taken), Condition.ABSENT, 1, "old")));
            if (store.isShared()) {
                earlier.join(); // Its commits may overtake each other.
            }
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThat(store.commit(inserts).join())
                        .isEqualTo(new CommitResult.Rejected(taken, OptionalLong.of(1)));
            }
            assertThat(earlier.join()).isEqualTo(CommitResult.COMMITTED);
            commit(new Mutation.Delete(key("m" + (10 + taken)), Condition.NONE));
        }
        assertThat(store.commit(inserts).join()).isEqualTo(CommitResult.COMMITTED);
    }

    @Test
    void readsInFlightTogetherEachGetTheirOwnValueWhateverItsSize() {
        List<Integer> sizes = List.of(0, 1, 2048, 2049, 16 << 10, (16 << 10) + 1, 1 << 20);
        sizes.forEach(size -> commit(put("s" + size, Condition.ABSENT, size + 1, "v".repeat(size))));

        List<CompletableFuture<Optional<Versioned>>> reads = IntStream.range(0, 200)
                .mapToObj(i -> store.get(key(i % 8 == 7 ? "missing" : "s" + sizes.get(i % 8))))
                .toList();

        for (int i = 0; i < reads.size(); i++) {
            assertThat(reads.get(i).join().map(found -> found.version() + "/" + found.value().length))
                    .isEqualTo(
                            i % 8 == 7 ? Optional.empty() : Optional.of(sizes.get(i % 8) + 1 + "/" + sizes.get(i % 8)));
        }
    }
}
