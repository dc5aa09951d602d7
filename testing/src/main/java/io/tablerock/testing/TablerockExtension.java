package io.tablerock.testing;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test an empty {@link TestAccount}, as a parameter. A test and its {@code @BeforeEach} and
 * {@code @AfterEach} methods get the same one; a class's {@code @BeforeAll} and {@code @AfterAll} methods get another.
 * All are on one server, which starts on first use, so tests may run in parallel. Works with JUnit 5 and 6.
 *
 * <pre>
 * &#64;ExtendWith(TablerockExtension.class)
 * class OrdersTest {
 *     &#64;Test
 *     void storesAnOrder(TestAccount account) {
 *         Orders orders = new Orders(account.connectionString());
 *     }
 * }
 * </pre>
 */
public final class TablerockExtension implements ParameterResolver, AfterEachCallback, AfterAllCallback {
    private static @Nullable Tablerock server;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == TestAccount.class;
    }

    @Override
    public TestAccount resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getDeclaringExecutable() instanceof Constructor
                && context.getTestMethod().isEmpty()
                && context.getTestInstanceLifecycle().orElse(null) != TestInstance.Lifecycle.PER_CLASS) {
            // JUnit does not say which test the instance is for, so all of them would share the account.
            throw new ParameterResolutionException(
                    "Take the TestAccount in a @BeforeEach method or in the test, not in the constructor");
        }
        ExtensionContext.Store store = storeOf(context);
        TestAccount account = store.get(TestAccount.class, TestAccount.class);
        if (account == null) {
            account = server().newAccount();
            store.put(TestAccount.class, account);
        }
        return account;
    }

    // A store can close its own values, but which interface it looks for depends on the version of JUnit.
    @Override
    public void afterEach(ExtensionContext context) {
        closeAccountOf(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        closeAccountOf(context);
    }

    private static void closeAccountOf(ExtensionContext context) {
        TestAccount account = storeOf(context).remove(TestAccount.class, TestAccount.class);
        if (account != null) {
            account.close();
        }
    }

    /** A store falls back on its parent's, so the namespace is what keeps a test from its class's account. */
    private static ExtensionContext.Store storeOf(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(TablerockExtension.class, context.getUniqueId()));
    }

    private static synchronized Tablerock server() {
        if (server == null) {
            server = Tablerock.start();
        }
        return server;
    }
}
