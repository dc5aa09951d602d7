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
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;

/**
 * Two shards and their routers on loopback, from the programs in {@code $MONGODB_BIN}. The first shard is also the
 * config server. This file needs only the driver, so that {@code storage-mongodb/cluster} can run it as it is.
 */
public final class LocalCluster implements AutoCloseable {
    public static final String PROGRAMS_VARIABLE = "MONGODB_BIN";
    public static final List<String> SHARDS = List.of("config", "second");

    private final Path folder;
    private final Map<Integer, List<String>> commands = new ConcurrentHashMap<>();
    private final Map<Integer, Process> processes = new ConcurrentHashMap<>();
    private final List<List<Integer>> shards = new ArrayList<>();
    private final List<Integer> routers = new ArrayList<>();

    public LocalCluster(Path folder, int replicas, int routerCount) {
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        for (String role : List.of("--configsvr", "--shardsvr")) {
            String set = "set" + shards.size();
            shards.add(Stream.generate(() -> launchReplica(role, set))
                    .limit(replicas)
                    .toList());
        }
        IntStream.range(0, shards.size()).parallel().forEach(this::initiate);
        for (int i = 0; i < routerCount; i++) {
            routers.add(launch(freePort(), "mongos", "--configdb", seedList(0)));
        }
        routers.forEach(router -> await(() -> {
            if (!processes.get(router).isAlive()) {
                start(router); // It gives up if the config servers are slow to start.
            }
            return run(router, new Document("ping", 1)) != null;
        }));
        await(() -> run(routers.get(0), new Document("transitionFromDedicatedConfigServer", 1)) != null);
        await(() -> run(routers.get(0), new Document("addShard", seedList(1)).append("name", SHARDS.get(1))) != null);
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

    /** The port of a shard's primary, once it has one. */
    public int primary(int shard) {
        List<Integer> found = new ArrayList<>();
        await(() -> found.addAll(shards.get(shard).stream()
                .filter(port -> processes.get(port).isAlive())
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

    public long pid(int port) {
        return processes.get(port).pid();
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

    private int launchReplica(String role, String set) {
        int port = freePort();
        try {
            Path data = Files.createDirectories(folder.resolve("data" + port));
            return launch(
                    port,
                    "mongod",
                    role,
                    "--replSet=" + set,
                    "--dbpath=" + data,
                    "--wiredTigerCacheSizeGB=0.25",
                    "--oplogSize=128",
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
                "--port=" + port));
        command.addAll(List.of(options));
        commands.put(port, command);
        start(port);
        return port;
    }

    private void initiate(int shard) {
        List<Integer> ports = shards.get(shard);
        Document config = new Document("_id", "set" + shard)
                .append("configsvr", shard == 0)
                .append("settings", new Document("electionTimeoutMillis", 2000).append("heartbeatIntervalMillis", 500))
                .append(
                        "members",
                        ports.stream()
                                .map(port ->
                                        new Document("_id", ports.indexOf(port)).append("host", "127.0.0.1:" + port))
                                .toList());
        await(() -> run(ports.get(0), new Document("replSetInitiate", config)) != null);
        primary(shard);
    }

    private String seedList(int shard) {
        return "set" + shard + "/" + hosts(shards.get(shard));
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

    static void await(BooleanSupplier condition) {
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

    private static int freePort() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
