package io.tablerock.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;

/**
 * Two shards, their config servers and their routers on loopback, from the programs in {@code $MONGODB_BIN}.
 * This file needs only the driver, so that {@code storage-mongodb/cluster} can run it as it is.
 */
public final class LocalCluster implements AutoCloseable {
    public static final String PROGRAMS_VARIABLE = "MONGODB_BIN";
    public static final List<String> SHARDS = List.of("first", "second");

    /** A replica set of its own. A shard that doubles as it can stall for minutes when its primary hangs. */
    public static final String CONFIG = "config";

    private final Path folder;
    private final Map<Integer, List<String>> commands = new ConcurrentHashMap<>();
    private final Map<Integer, Process> processes = new ConcurrentHashMap<>();
    private final Map<String, List<Integer>> sets = new HashMap<>();
    private final Set<Integer> paused = ConcurrentHashMap.newKeySet();
    private final List<Integer> routers = new ArrayList<>();

    public LocalCluster(Path folder, int replicas, int routerCount) {
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Stream.concat(Stream.of(CONFIG), SHARDS.stream())
                .forEach(set -> sets.put(
                        set,
                        Stream.generate(() -> launchReplica(set))
                                .limit(replicas)
                                .toList()));
        sets.keySet().stream()
                .map(set -> CompletableFuture.runAsync(() -> initiate(set), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        for (int i = 0; i < routerCount; i++) {
            routers.add(launch(freePort(), "mongos", "--configdb", seedList(CONFIG)));
        }
        routers.forEach(router -> await(() -> {
            if (!processes.get(router).isAlive()) {
                start(router); // It gives up if the config servers are slow to start.
            }
            return run(router, new Document("ping", 1)) != null;
        }));
        SHARDS.forEach(shard -> await(() -> run(routers.get(0), new Document("addShard", seedList(shard))) != null));
    }

    /** Takes a folder and the number of replicas in a shard, prints the URI, and runs until it is stopped. */
    public static void main(String[] arguments) throws InterruptedException {
        System.out.println(new LocalCluster(Path.of(arguments[0]), Integer.parseInt(arguments[1]), 1).uri());
        Thread.currentThread().join();
    }

    /** Of every router, ready for the name of a database to be appended. */
    public String uri() {
        return "mongodb://" + hosts(routers) + "/";
    }

    public List<Integer> routers() {
        return routers;
    }

    public List<Integer> replicas(String set) {
        return sets.get(set);
    }

    /** The port of a replica set's primary, once it has one. */
    public int primary(String set) {
        List<Integer> found = new ArrayList<>();
        await(() -> found.addAll(replicas(set).stream()
                .filter(port -> processes.get(port).isAlive() && !paused.contains(port))
                .filter(port -> run(port, new Document("hello", 1)).getBoolean("isWritablePrimary"))
                .toList()));
        return found.get(0);
    }

    public void awaitRejoining(int port) {
        await(() -> {
            Document hello = run(port, new Document("hello", 1));
            return hello.containsKey("primary")
                    && (hello.getBoolean("secondary") || hello.getBoolean("isWritablePrimary"));
        });
    }

    public void pause(int port) {
        paused.add(port);
        signal("STOP", port);
    }

    public void resume(int port) {
        signal("CONT", port);
        paused.remove(port);
    }

    /** Without it, a primary stays in office but cannot show that, just as one that has been deposed cannot. */
    public void setReplicating(String set, boolean isReplicating) {
        replicas(set)
                .forEach(port -> run(
                        port,
                        new Document("configureFailPoint", "stopReplProducer")
                                .append("mode", isReplicating ? "off" : "alwaysOn")));
    }

    public void kill(int port) {
        processes.get(port).destroyForcibly().onExit().join();
    }

    /** Starts a process, or starts it again, and waits for nothing. */
    public void start(int port) {
        try {
            processes.put(
                    port,
                    new ProcessBuilder(commands.get(port))
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                    folder.resolve(port + ".log").toFile()))
                            .start());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        processes.keySet().forEach(this::kill);
    }

    private void signal(String name, int port) {
        try {
            Process kill = new ProcessBuilder(
                            "kill", "-" + name, "" + processes.get(port).pid())
                    .start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("the process on port " + port + " has ended");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private int launchReplica(String set) {
        int port = freePort();
        try {
            Path data = Files.createDirectories(folder.resolve("data" + port));
            return launch(
                    port,
                    "mongod",
                    set.equals(CONFIG) ? "--configsvr" : "--shardsvr",
                    "--replSet=" + set,
                    "--dbpath=" + data,
                    "--wiredTigerCacheSizeGB=0.25",
                    "--oplogSize=128",
                    // A linearizable read waits for this, 100 ms by default, unless the secondaries alone are a
                    // majority.
                    "--journalCommitInterval=5",
                    // A chunk cannot move back until its old copy is gone.
                    "--setParameter=orphanCleanupDelaySecs=1",
                    // A secondary would otherwise go on waiting for a primary that hangs, and hold up every write.
                    "--setParameter=oplogNetworkTimeoutBufferSeconds=1",
                    "--setParameter=oplogFetcherSteadyStateMaxFetcherRestarts=0");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private int launch(int port, String program, String... options) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getenv(PROGRAMS_VARIABLE), program).toString(),
                "--bind_ip=127.0.0.1",
                "--nounixsocket",
                "--quiet",
                "--setParameter=enableTestCommands=1",
                "--setParameter=diagnosticDataCollectionEnabled=false",
                "--setParameter=defaultConfigCommandTimeoutMS=2000",
                "--setParameter=findChunksOnConfigTimeoutMS=2000",
                "--setParameter=heartBeatFrequencyMs=1000",
                "--setParameter=connectTimeoutMs=2000",
                "--port=" + port));
        command.addAll(List.of(options));
        commands.put(port, command);
        start(port);
        return port;
    }

    private void initiate(String set) {
        List<Integer> ports = replicas(set);
        Document config = new Document("_id", set)
                .append("configsvr", set.equals(CONFIG))
                .append(
                        "settings",
                        new Document("electionTimeoutMillis", 2000)
                                .append("heartbeatIntervalMillis", 250)
                                .append("catchUpTimeoutMillis", 500))
                .append(
                        "members",
                        ports.stream()
                                .map(port ->
                                        new Document("_id", ports.indexOf(port)).append("host", "127.0.0.1:" + port))
                                .toList());
        await(() -> run(ports.get(0), new Document("replSetInitiate", config)) != null);
        primary(set);
    }

    private String seedList(String set) {
        return set + "/" + hosts(replicas(set));
    }

    private static String hosts(List<Integer> ports) {
        return ports.stream().map(port -> "127.0.0.1:" + port).collect(Collectors.joining(","));
    }

    private static Document run(int port, Document command) {
        String uri = "mongodb://127.0.0.1:" + port + "/?directConnection=true&serverSelectionTimeoutMS=2000";
        try (MongoClient client = MongoClients.create(uri)) {
            return client.getDatabase("admin").runCommand(command);
        }
    }

    public static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        MongoException latest = null;
        while (System.nanoTime() < deadline) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (MongoException notYet) {
                latest = notYet;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
        }
        throw new IllegalStateException("the cluster did not get there in time", latest);
    }

    public static int freePort() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
