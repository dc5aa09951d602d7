package example;

import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.models.TableEntity;
import io.tablerock.testing.Tablerock;
import io.tablerock.testing.TestAccount;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A measurement for docs/performance.md, which runs only when asked for by name. */
class AccountCost {
    private static final int ACCOUNTS = 1000;

    @Test
    void measure() {
        long starting = System.nanoTime();
        try (Tablerock server = Tablerock.start()) {
            System.out.printf("start: %.0f ms%n", millisSince(starting));
            double[] millis = new double[ACCOUNTS];
            Arrays.setAll(millis, unused -> timeToMakeAndRemove(server));
            double first = millis[0];
            Arrays.sort(millis);
            System.out.printf(
                    "account: first %.2f ms, median %.2f ms, p99 %.2f ms%n",
                    first, millis[ACCOUNTS / 2], millis[ACCOUNTS * 99 / 100]);
        }
    }

    /** Leaves out the time that it takes to fill the account's three tables. */
    private static double timeToMakeAndRemove(Tablerock server) {
        long making = System.nanoTime();
        TestAccount account = server.newAccount();
        double millis = millisSince(making);
        TableServiceClient tables = OrdersTest.tables(account);
        for (String name : new String[] {"one", "two", "three"}) {
            tables.createTable(name).createEntity(new TableEntity("p", "r"));
        }
        long removing = System.nanoTime();
        account.close();
        return millis + millisSince(removing);
    }

    private static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}
