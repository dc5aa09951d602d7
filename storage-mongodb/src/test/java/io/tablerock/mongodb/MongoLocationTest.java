package io.tablerock.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ReadConcernLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoLocationTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://user:4711@host/db",
                "user:4711@host",
                "mongodb://user:4711/x@host/db",
                "mongodb://user:4711?x@host/db",
                "mongodb://user:x@4711@host/db",
                "mongodb://user:47:4711@host/db",
                "mongodb://user:4711%@host/db",
                "mongodb://user:4711@host:port/db",
                "mongodb://user:4711@/db",
                "mongodb://user:4711@host/a%20b",
                "mongodb://user:4711@host/db?readConcernLevel=local",
                "mongodb://user:4711@host/db?proxyPassword=x&4711",
                "mongodb://user:4711@host/db?timeoutMS=0"
            })
    void aBadUriGetsOneLineWithoutItsPassword(String uri) {
        assertThatThrownBy(() -> new MongoLocation(uri))
                .isInstanceOf(IllegalArgumentException.class)
                .hasNoCause()
                .message()
                .startsWith("the store's URI cannot be used: ")
                .hasLineCount(1)
                .doesNotContain("4711");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tls=ture",
                "ssl=",
                "tsl=true",
                "tlsCAFile=4711.pem",
                "tlsCertificateKeyFile=4711.pem",
                "authSource="
            })
    void anOptionThatTheDriverWouldDropIsRefusedByName(String option) {
        assertThatThrownBy(() -> new MongoLocation("mongodb://host/db?replicaSet=a&" + option))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(option.substring(0, option.indexOf('=')))
                .hasMessageNotContaining("4711");
    }

    @Test
    void aGoodOneIsShownByItsHostsAndDatabase() {
        assertThat(new MongoLocation("mongodb://user:p%40ss@a:1,b:2/?tls=true"))
                .hasToString("MongoDB at a:1,b:2, database tablerock");
    }

    @Test
    void readsAreLinearizableUnlessTheUriSaysOtherwise() {
        assertThat(new MongoLocation("mongodb://a/db").readLevel()).isEqualTo(ReadConcernLevel.LINEARIZABLE);
        assertThat(new MongoLocation("mongodb://a/db?readConcernLevel=majority").readLevel())
                .isEqualTo(ReadConcernLevel.MAJORITY);
    }
}
