package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Clients that move money between the accounts of one partition, through any of some servers, and check all that they
 * see. Each change of an account raises its {@code Turn} by one under an ETag, so no turn can be taken twice.
 */
final class Transfers {
    private static final int ACCOUNTS = 4;
    private static final int OPENING_BALANCE = 1000;
    private static final Duration WAIT_MAX = Duration.ofSeconds(30);

    private final String partition;
    private final AtomicReferenceArray<TableClient> servers;

    /** Of each account, the last turn that is known to be durable, by an acknowledgement or a read. */
    private final Map<String, Integer> turnsKnown = new ConcurrentHashMap<>();

    private final Set<String> turnsAcknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> receiptsAcknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> receiptsRefused = ConcurrentHashMap.newKeySet();
    private final Set<String> marksRefused = ConcurrentHashMap.newKeySet();
    private final Set<Object> marksSeen = ConcurrentHashMap.newKeySet();
    private final List<CompletableFuture<Void>> clients;
    private final AtomicLong latestSuccessStartNanos = new AtomicLong(System.nanoTime());
    private volatile boolean stopping;

    Transfers(String partition, AtomicReferenceArray<TableClient> servers, int clientCount) {
        this.partition = partition;
        this.servers = servers;
        for (int i = 0; i < ACCOUNTS; i++) {
            servers.get(0)
                    .createEntity(new TableEntity(partition, "account" + i)
                            .addProperty("Balance", OPENING_BALANCE)
                            .addProperty("Turn", 0));
        }
        clients = IntStream.range(0, clientCount)
                .mapToObj(seed ->
                        CompletableFuture.runAsync(() -> work(new Random(seed)), task -> new Thread(task).start()))
                .toList();
    }

    /** Returns once a transfer has succeeded that began after {@code nanos}. Fails if a client has seen a wrong answer. */
    void awaitTransferAfter(long nanos) {
        while (latestSuccessStartNanos.get() - nanos < 0) {
            clients.forEach(client -> client.getNow(null));
            assertThat(Duration.ofNanos(System.nanoTime() - nanos))
                    .as("the wait for a transfer in %s", partition)
                    .isLessThan(WAIT_MAX);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    /** Stops the clients, holds the partition against all that they were told, and returns the number of transfers. */
    int finish() {
        stopping = true;
        clients.forEach(CompletableFuture::join);
        List<TableEntity> accounts = checkedAccounts(servers.get(0));
        List<TableEntity> receipts = rows(servers.get(1), "RowKey ge 'receipt'");
        Set<String> names = receipts.stream().map(TableEntity::getRowKey).collect(Collectors.toSet());
        assertThat(names).containsAll(receiptsAcknowledged).noneMatch(receiptsRefused::contains);
        assertThat(marksSeen).as("the lone writes that landed").isNotEmpty().noneMatch(marksRefused::contains);
        for (TableEntity account : accounts) {
            Function<String, Long> times = role -> receipts.stream()
                    .filter(receipt -> receipt.getProperty(role).equals(account.getRowKey()))
                    .count();
            assertThat((long) number(account, "Balance"))
                    .isEqualTo(OPENING_BALANCE + times.apply("To") - times.apply("From"));
        }
        return receipts.size();
    }

    private void work(Random random) {
        while (!stopping) {
            TableClient server = servers.get(random.nextInt(servers.length()));
            try {
                long start = System.nanoTime();
                List<TableEntity> accounts = new ArrayList<>(checkedAccounts(server));
                Collections.shuffle(accounts, random);
                if (random.nextInt(4) == 0) {
                    touch(server, accounts.get(0).getRowKey());
                } else if (transfer(server, accounts.get(0), accounts.get(1))) {
                    latestSuccessStartNanos.accumulateAndGet(start, Math::max);
                }
            } catch (RuntimeException unanswered) {
                if (unanswered instanceof TableServiceException refusal) {
                    assertThat(refusal.getResponse().getStatusCode()).isIn(412, 500, 503);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(random.nextInt(30)));
        }
    }

    private List<TableEntity> checkedAccounts(TableClient server) {
        Map<String, Integer> knownBefore = Map.copyOf(turnsKnown);
        List<TableEntity> accounts = rows(server, "RowKey lt 'receipt'");
        assertThat(accounts.stream()
                        .mapToInt(account -> number(account, "Balance"))
                        .sum())
                .as("the money in one page")
                .isEqualTo(ACCOUNTS * OPENING_BALANCE);
        accounts.forEach(account -> checkFresh(account, knownBefore));
        return accounts;
    }

    /** A point read and a lone conditional write. */
    private void touch(TableClient server, String name) {
        Map<String, Integer> knownBefore = Map.copyOf(turnsKnown);
        TableEntity account = server.getEntity(partition, name);
        checkFresh(account, knownBefore);
        String mark = UUID.randomUUID().toString();
        try {
            server.updateEntityWithResponse(
                    changed(account, 0).addProperty("Mark", mark), TableEntityUpdateMode.REPLACE, true, null, null);
        } catch (TableServiceException refusal) {
            if (refusal.getResponse().getStatusCode() != 500) {
                marksRefused.add(mark);
            }
            throw refusal;
        }
        acknowledge(account);
    }

    private boolean transfer(TableClient server, TableEntity from, TableEntity to) {
        TableEntity receipt = new TableEntity(partition, "receipt" + UUID.randomUUID())
                .addProperty("From", from.getRowKey())
                .addProperty("To", to.getRowKey());
        try {
            server.submitTransaction(List.of(
                    new TableTransactionAction(TableTransactionActionType.UPDATE_MERGE, changed(from, -1), true),
                    new TableTransactionAction(TableTransactionActionType.CREATE, receipt),
                    new TableTransactionAction(TableTransactionActionType.UPDATE_REPLACE, changed(to, 1), true)));
        } catch (TableTransactionFailedException failure) {
            String code = failure.getValue().getErrorCode().toString();
            assertThat(code).isIn("UpdateConditionNotSatisfied", "ServerBusy", "InternalError");
            if (!code.equals("InternalError")) {
                receiptsRefused.add(receipt.getRowKey());
            }
            return false;
        }
        receiptsAcknowledged.add(receipt.getRowKey());
        acknowledge(from);
        acknowledge(to);
        return true;
    }

    private void checkFresh(TableEntity account, Map<String, Integer> knownBefore) {
        Optional.ofNullable(account.getProperty("Mark")).ifPresent(marksSeen::add);
        assertThat(number(account, "Turn"))
                .as("a read of %s", account.getRowKey())
                .isGreaterThanOrEqualTo(knownBefore.getOrDefault(account.getRowKey(), 0));
        turnsKnown.merge(account.getRowKey(), number(account, "Turn"), Math::max);
    }

    private void acknowledge(TableEntity account) {
        String turn = account.getRowKey() + "/" + number(account, "Turn");
        assertThat(turnsAcknowledged.add(turn))
                .as("only one write takes the turn %s", turn)
                .isTrue();
        turnsKnown.merge(account.getRowKey(), number(account, "Turn"), Math::max);
    }

    private List<TableEntity> rows(TableClient server, String condition) {
        ListEntitiesOptions options =
                new ListEntitiesOptions().setFilter("PartitionKey eq '" + partition + "' and " + condition);
        return server.listEntities(options, null, null).stream().toList();
    }

    private static TableEntity changed(TableEntity account, int amount) {
        return account.addProperty("Balance", number(account, "Balance") + amount)
                .addProperty("Turn", number(account, "Turn") + 1);
    }

    private static int number(TableEntity account, String property) {
        assertThat(account.getProperty(property)).isInstanceOf(Integer.class);
        return (Integer) account.getProperty(property);
    }
}
