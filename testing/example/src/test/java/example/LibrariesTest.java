package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.azure.core.http.HttpClient;
import com.fasterxml.jackson.core.json.PackageVersion;
import io.netty.util.Version;
import io.tablerock.testing.Tablerock;
import org.junit.jupiter.api.Test;
import org.rocksdb.RocksDB;

class LibrariesTest {
    @Test
    void theProjectKeepsItsOwnVersionsBesideARunningServer() {
        RocksDB.loadLibrary();
        try (Tablerock server = Tablerock.start()) {
            assertEquals(
                    "things",
                    OrdersTest.tables(server.newAccount()).createTable("things").getTableName());

            assertEquals(
                    "NettyAsyncHttpClient",
                    HttpClient.createDefault().getClass().getSimpleName());
            assertTrue(Version.identify().get("netty-common").artifactVersion().startsWith("4.1."));
            assertEquals(18, PackageVersion.VERSION.getMinorVersion());
            assertEquals("7.9.2", RocksDB.rocksdbVersion().toString());
            assertThrows(ClassNotFoundException.class, () -> Class.forName("io.tablerock.server.TableServer"));
        }
    }
}
