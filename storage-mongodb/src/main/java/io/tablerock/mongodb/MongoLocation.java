package io.tablerock.mongodb;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.ConnectionString;
import com.mongodb.MongoNamespace;
import com.mongodb.ReadConcernLevel;
import io.tablerock.engine.store.SharedStore;
import io.tablerock.engine.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.regex.Pattern;

/** A MongoDB URI that has been checked. Neither its text nor any message about it shows a password or an option's value. */
public final class MongoLocation implements SharedStore {
    private static final String DATABASE_DEFAULT = "tablerock";
    private static final Duration TIMEOUT_DEFAULT = Duration.ofSeconds(4);

    /** The driver would take the front of such a password for a host and a port, and show them. */
    private static final Pattern UNESCAPED_PASSWORD = Pattern.compile("://.*[/?@].*@", Pattern.DOTALL);

    final ConnectionString uri;

    /** Throws {@link IllegalArgumentException}, with a message of one line. */
    public MongoLocation(String text) {
        if (!text.startsWith("mongodb://") && !text.startsWith("mongodb+srv://")) {
            throw refusal("it must start with mongodb:// or mongodb+srv://");
        }
        if (UNESCAPED_PASSWORD.matcher(text).find()) {
            throw refusal("in a password or an option, write @ as %40, / as %2F and ? as %3F");
        }
        UriOptions.faultIn(text).ifPresent(fault -> {
            throw refusal(fault);
        });
        try {
            uri = new ConnectionString(text);
            MongoNamespace.checkDatabaseNameValidity(database());
        } catch (RuntimeException quotesTheUri) {
            throw refusal("it should look like mongodb://HOST:PORT,HOST:PORT/DATABASE?OPTION=VALUE,"
                    + " with any : or % in a password percent-encoded");
        }
        if (readLevel() != ReadConcernLevel.LINEARIZABLE && readLevel() != ReadConcernLevel.MAJORITY) {
            throw refusal("readConcernLevel must be linearizable, which is the default, or majority");
        }
        if (timeout().isZero()) {
            throw refusal("timeoutMS must be above 0");
        }
    }

    @Override
    public Store open() {
        return MongoStore.open(this, Timing.DEFAULT, InstantSource.system());
    }

    @Override
    public String toString() {
        return "MongoDB at " + String.join(",", uri.getHosts()) + ", database " + database();
    }

    String database() {
        return requireNonNullElse(uri.getDatabase(), DATABASE_DEFAULT);
    }

    /** For each call to the cluster. */
    Duration timeout() {
        Long millis = uri.getTimeout();
        return millis == null ? TIMEOUT_DEFAULT : Duration.ofMillis(millis);
    }

    ReadConcernLevel readLevel() {
        return Optional.ofNullable(uri.getReadConcern())
                .map(concern -> concern.getLevel())
                .orElse(ReadConcernLevel.LINEARIZABLE);
    }

    private static IllegalArgumentException refusal(String advice) {
        return new IllegalArgumentException("the store's URI cannot be used: " + advice);
    }
}
