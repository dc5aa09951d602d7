package io.tablerock.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Trouble;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardsTest {
    private final Shards shards = new Shards();

    @Test
    void followsSplitsMovesAndMerges() {
        learn(List.of(new Shards.Chunk("", "\377", "a")));
        learn(List.of(
                new Shards.Chunk("", "E", "a"), new Shards.Chunk("F", "\377", "a"), new Shards.Chunk("E", "F", "b")));
        assertThat(Stream.of("D", "E", "E\351", "F").map(shards::shardOf)).containsExactly("a", "b", "b", "a");
        assertThat(shards.groupOnEach()).isEqualTo(Map.of("a", "", "b", "E"));

        learn(List.of(new Shards.Chunk("", "F", "a")));
        assertThat(shards.shardOf("E")).isEqualTo("a");
        assertThat(shards.groupOnEach()).containsOnlyKeys("a");
    }

    @ParameterizedTest
    @CsvSource({"A,D,false", "A,E,true", "E,E,true", "E5,E6,true", "E5,G,true", "A,Z,true", "F,Z,false"})
    void refusesOnlyWhatTouchesASilentShard(String first, String last, boolean isRefused) {
        followTwoShards();
        shards.setSilent("b", true);

        assertThat(
                        catchThrowable(() -> shards.requireAnswering(new Groups(first, last)))
                                instanceof StoreException.Unreachable)
                .isEqualTo(isRefused);
    }

    @Test
    void troubleIsAsWideAsTheSilenceOfShardsThatHoldData() {
        followTwoShards();
        shards.setSilent("removed", true);
        assertThat(shards.trouble()).isEmpty();
        shards.setSilent("a", true);
        assertThat(shards.trouble().map(Trouble::extent)).contains(Trouble.Extent.SOME_KEYS);
        shards.setSilent("b", true);
        assertThat(shards.trouble().map(Trouble::extent)).contains(Trouble.Extent.EVERYTHING);
    }

    private void followTwoShards() {
        learn(List.of(
                new Shards.Chunk("", "E", "a"), new Shards.Chunk("E", "F", "b"), new Shards.Chunk("F", "\377", "a")));
    }

    private void learn(List<Shards.Chunk> chunks) {
        chunks.forEach(shards::learn);
        shards.survey();
    }
}
