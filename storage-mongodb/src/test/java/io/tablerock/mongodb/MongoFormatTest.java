package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.ValidationOptions;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The documents here are spelled as format 1 has them. They never change: a later format gets a test of its own. */
@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Timeout(120)
class MongoFormatTest {
    private static final String STAMPS = "t: {$timestamp: {t: 5, i: 1}}, d: {$timestamp: {t: 9, i: 0}}";

    private final String uri = TestCluster.newUri();

    @Test
    void aDumpOfFormatOneOpensWholeAndIsShardedAgain() {
        restoreDump(1);

        try (Store store = TestCluster.open(uri);
                Cluster cluster = new Cluster(new MongoLocation(uri))) {
            List<String> rows = new ArrayList<>();
            try (View view = store.view()) {
                view.scan(
                        new KeyRange(new byte[] {'A'}, new byte[] {'Z'}),
                        row -> rows.add(HexFormat.of().formatHex(row.copyOfKey()) + "@" + row.version() + "="
                                + new String(row.copyOfValue(), UTF_8).strip()));
            }
            assertThat(rows).containsExactly("430074@7=record", "45e90061@8=small", "45e90062@9=large");
            assertThat(store.versionFloor()).isEqualTo(1000);
            assertThat(store.commit(List.of(new Mutation.Delete(new byte[] {'C', 0, 't'}, Condition.version(7))))
                            .join())
                    .isEqualTo(CommitResult.COMMITTED);
            assertThat(cluster.sharding()).isNotNull();
        }
    }

    @Test
    void aLaterFormatIsRefused() {
        restoreDump(2);

        assertThatThrownBy(() -> TestCluster.open(uri))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("format");
    }

    private void restoreDump(int format) {
        try (Cluster cluster = new Cluster(new MongoLocation(uri))) {
            cluster.database.createCollection(
                    "rows",
                    new CreateCollectionOptions()
                            .validationOptions(new ValidationOptions()
                                    .validator(Document.parse("{$expr: {$lte: ['$t', '$d']}}"))));
            insert(
                    cluster,
                    "rows",
                    "{_id: 'C\\u0000t', p: 'C', e: NumberLong(7), " + STAMPS + ", v: " + binary("record")
                            + ", l: true, h: 'gone'}",
                    "{_id: 'E\\u00e9\\u0000a', p: 'E\\u00e9', e: NumberLong(8), " + STAMPS + ", v: " + binary("small")
                            + ", c: 3}",
                    "{_id: 'E\\u00e9\\u0000b', p: 'E\\u00e9', e: NumberLong(9), " + STAMPS + ", n: 3005, w: "
                            + binary("large" + " ".repeat(3000)) + "}");
            insert(
                    cluster,
                    "servers",
                    "{_id: 'format', format: " + format + "}",
                    "{_id: 0, owner: null, format: 1, beat: {$date: 1}, drawn: NumberLong(1000), floor: NumberLong(0)}");
        }
    }

    private static void insert(Cluster cluster, String collection, String... documents) {
        cluster.database
                .getCollection(collection)
                .insertMany(Stream.of(documents).map(Document::parse).toList());
    }

    private static String binary(String text) {
        return "BinData(0, '" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "')";
    }
}
