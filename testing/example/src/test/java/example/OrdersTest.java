package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import io.tablerock.testing.TablerockExtension;
import io.tablerock.testing.TestAccount;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every test makes the same table and the same row, eight at a time, so any sharing fails one of them. */
@ExtendWith(TablerockExtension.class)
class OrdersTest {
    private static final Queue<TestAccount> FINISHED = new ConcurrentLinkedQueue<>();
    private static TestAccount classAccount;

    private TableClient orders;

    @BeforeAll
    static void prepareTheClass(TestAccount account) {
        classAccount = account;
        tables(account).createTable("orders");
    }

    @BeforeEach
    void createTheTable(TestAccount account) {
        orders = tables(account).createTable("orders");
    }

    @AfterEach
    void theAccountOutlivesTheTest(TestAccount account) {
        assertEquals(1, orders.listEntities().stream().count());
        FINISHED.add(account);
    }

    @AfterAll
    static void onlyTheClassStillHasItsAccount(TestAccount account) {
        assertEquals(1, tables(account).listTables().stream().count());
        for (TestAccount finished : FINISHED) {
            TableServiceException refused = assertThrows(
                    TableServiceException.class, () -> tables(finished).createTable("late"));
            assertEquals(403, refused.getResponse().getStatusCode());
        }
    }

    @RepeatedTest(40)
    void storesAnOrder(TestAccount account) {
        orders.createEntity(new TableEntity("eu", "1").addProperty("Total", 12.5));

        assertEquals(
                12.5,
                tables(account).getTableClient("orders").getEntity("eu", "1").getProperty("Total"));
        assertNotEquals(classAccount.name(), account.name());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tea", "thé", "茶"})
    void storesAnOrderInATransaction(String item, TestAccount account) {
        TableEntity order = new TableEntity("eu", "1").addProperty("Item", item);
        orders.submitTransaction(List.of(new TableTransactionAction(TableTransactionActionType.CREATE, order)));

        assertEquals(
                item,
                tables(account).getTableClient("orders").getEntity("eu", "1").getProperty("Item"));
    }

    @Nested
    class WithAnOrder {
        @Test
        void refusesTheSameAgain() {
            orders.createEntity(new TableEntity("eu", "1"));

            assertThrows(TableServiceException.class, () -> orders.createEntity(new TableEntity("eu", "1")));
        }
    }

    static TableServiceClient tables(TestAccount account) {
        return new TableServiceClientBuilder()
                .connectionString(account.connectionString())
                .buildClient();
    }
}
