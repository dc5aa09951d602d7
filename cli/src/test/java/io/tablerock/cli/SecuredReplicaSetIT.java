package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.tablerock.mongodb.LocalCluster;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A replica set with no routers, which demands TLS and a password, set up as docs/scale-out.md says. */
@EnabledIfEnvironmentVariable(named = LocalCluster.PROGRAMS_VARIABLE, matches = ".+")
@Timeout(180)
class SecuredReplicaSetIT {
    private static final String PASSWORD = "open-sesame";
    private static final int PORT = LocalCluster.freePort();
    private static final String TRUSTING = "-Djavax.net.ssl.trustStore=trust.jks";

    @TempDir
    static Path folder;

    private static Process mongod;

    @BeforeAll
    static void start() throws Exception {
        Launch.shell(folder, "", """
                set -e
                openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mongod -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem
                cat key.pem ca.pem >server.pem
                "$JAVA_HOME/bin/keytool" -importcert -noprompt -file ca.pem -keystore trust.jks -storetype JKS -storepass changeit
                mkdir data && openssl rand -hex 16 >shared.key && chmod 600 shared.key
                """).exit().result();
        mongod = new ProcessBuilder(
                        Path.of(System.getenv(LocalCluster.PROGRAMS_VARIABLE), "mongod")
                                .toString(),
                        "--bind_ip=127.0.0.1",
                        "--port=" + PORT,
                        "--nounixsocket",
                        "--replSet=only",
                        "--dbpath=data",
                        "--logpath=mongod.log",
                        "--wiredTigerCacheSizeGB=0.25",
                        "--keyFile=shared.key",
                        "--tlsMode=requireTLS",
                        "--tlsCertificateKeyFile=server.pem",
                        "--tlsCAFile=ca.pem",
                        "--tlsAllowConnectionsWithoutCertificates")
                .directory(folder.toFile())
                .start();
        try (MongoClient client = directClient("")) {
            MongoDatabase admin = client.getDatabase("admin");
            admin.runCommand(new Document("replSetInitiate", new Document()));
            LocalCluster.await(() -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));
            admin.runCommand(
                    new Document("createUser", "root").append("pwd", "root").append("roles", List.of("root")));
        }
        try (MongoClient client = directClient("root:root@")) {
            client.getDatabase("admin")
                    .runCommand(new Document("createUser", "tables")
                            .append("pwd", PASSWORD)
                            .append(
                                    "roles",
                                    List.of(
                                            new Document("role", "dbOwner").append("db", "tablerock"),
                                            "clusterMonitor",
                                            "clusterManager")));
        }
    }

    @AfterAll
    static void stop() {
        mongod.destroyForcibly().onExit().join();
    }

    @Test
    void theDocumentedRolesAreEnoughForWritesQueriesAndBackgroundWork() {
        try (Launch server = serve(PASSWORD, TRUSTING).ready()) {
            TableClient table = server.sdk().createTable("people");
            table.submitTransaction(Stream.of("ada", "bo")
                    .map(name -> new TableTransactionAction(
                            TableTransactionActionType.CREATE, new TableEntity("uk", name).addProperty("Name", name)))
                    .toList());

            assertThat(Launch.shell(folder, server.connectionString(), """
                            tablerock index create people Name && tablerock explain people --filter "Name eq 'bo'" && tablerock table list
                            """)
                            .exit()
                            .result())
                    .contains("index on Name");
            assertThat(table.listEntities(new ListEntitiesOptions().setFilter("Name eq 'bo'"), null, null))
                    .map(TableEntity::getRowKey)
                    .containsExactly("bo");
            assertThat(server.terminate().err()).doesNotContain("WARN", PASSWORD);
        }
    }

    @Test
    void aWrongPasswordGetsOneLineThatDoesNotShowIt() {
        assertThat(serve("guesswork", TRUSTING).exit().complaint())
                .contains("refused the user name or password")
                .doesNotContain("guesswork");
    }

    @Test
    void anUnknownAuthorityGetsOneLineThatSaysSo() {
        assertThat(serve(PASSWORD, "").exit().complaint())
                .contains("certificate")
                .doesNotContain(PASSWORD);
    }

    private static Launch serve(String password, String javaOptions) {
        String uri = "mongodb://tables:" + password + "@127.0.0.1:" + PORT + "/?tls=true&replicaSet=only";
        return new Launch(
                folder,
                Map.of("TABLEROCK_PORT", "0", "TABLEROCK_STORE", uri, "TABLEROCK_JAVA_OPTIONS", javaOptions),
                "serve");
    }

    private static MongoClient directClient(String login) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(folder.resolve("trust.jks").toFile(), "changeit".toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return MongoClients.create(MongoClientSettings.builder()
                .applyConnectionString(
                        new ConnectionString("mongodb://" + login + "127.0.0.1:" + PORT + "/?directConnection=true"))
                .applyToSslSettings(tls -> tls.enabled(true).context(context))
                .build());
    }
}
