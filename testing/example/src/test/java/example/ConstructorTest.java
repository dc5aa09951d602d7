package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.testkit.engine.EventConditions.finishedWithFailure;
import static org.junit.platform.testkit.engine.TestExecutionResultConditions.message;

import io.tablerock.testing.TablerockExtension;
import io.tablerock.testing.TestAccount;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class ConstructorTest {
    @Test
    void aConstructorThatRunsForEachTestIsToldWhereToTakeItsAccount() {
        run(EachTest.class)
                .assertThatEvents()
                .haveExactly(1, finishedWithFailure(message(text -> text.contains("in a @BeforeEach method"))));
    }

    @Test
    void aConstructorThatRunsOnceGetsTheAccountOfItsClass() {
        assertEquals(1, run(Once.class).succeeded().count());
    }

    private static Events run(Class<?> tests) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(tests))
                .execute()
                .testEvents();
    }

    @ExtendWith(TablerockExtension.class)
    static class EachTest {
        private final TestAccount constructedWith;

        EachTest(TestAccount account) {
            constructedWith = account;
        }

        @Test
        void hasAnAccountOfItsOwn(TestAccount account) {
            assertNotEquals(constructedWith.name(), account.name());
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class Once extends EachTest {
        Once(TestAccount account) {
            super(account);
        }
    }
}
