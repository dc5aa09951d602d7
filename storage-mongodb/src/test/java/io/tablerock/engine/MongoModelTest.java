package io.tablerock.engine;

import io.tablerock.engine.store.Store;
import io.tablerock.mongodb.TestCluster;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Its seeds run side by side, as each spends most of its time waiting for index builds to settle. */
@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Execution(ExecutionMode.CONCURRENT)
class MongoModelTest extends ModelTest {
    /** A query may take hundreds of pages, and here each is two round trips. */
    @Override
    int steps() {
        return 100;
    }

    @Override
    Store openStore() {
        return TestCluster.open(TestCluster.newDatabase());
    }
}
