package io.tablerock.engine.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreContract;
import io.tablerock.engine.store.Trouble;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InMemoryStoreTest extends StoreContract {
    @Override
    protected Store open() {
        return RocksStore.inMemory(48 << 20);
    }

    @Test
    void refusesWritesWhenFullAndTakesThemAgainAfterAPurge() {
        Random random = new Random(4);
        CommitResult result = CommitResult.COMMITTED;
        int megabytes = 0;
        for (; result.equals(CommitResult.COMMITTED) && megabytes < 100; megabytes++) {
            byte[] incompressible = new byte[1 << 20];
            random.nextBytes(incompressible);
            result = commit(new Mutation.Put(key("m" + megabytes), Condition.ABSENT, 1, incompressible));
        }

        assertThat(megabytes).isBetween(24, 48);
        assertThat(result).isInstanceOf(CommitResult.Unavailable.class);
        assertThat(store.trouble().map(Trouble::reason))
                .hasValueSatisfying(reason -> assertThat(reason).contains("--memory"));
        assertThat(store.get(key("m0")).join()).isPresent();
        assertThat(store.commit(List.of(new Mutation.Delete(key("m0"), Condition.NONE)), Purpose.FREE)
                        .join())
                .isEqualTo(CommitResult.COMMITTED);

        store.purge(new KeyRange(key("m"), key("n")));
        assertThat(commit(put("b", Condition.ABSENT, 2, "fits"))).isEqualTo(CommitResult.COMMITTED);
    }
}
