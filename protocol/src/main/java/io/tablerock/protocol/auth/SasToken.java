package io.tablerock.protocol.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.http.ServiceVersion.Change;
import io.tablerock.protocol.model.ServiceError;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A shared access signature, as claimed by a query string: either an account SAS, or a service SAS for one table.
 * A field that is absent signs the same as one that is empty, so the two mean the same.
 */
public final class SasToken {
    /** The signed fields, by their query parameters. */
    public enum Field {
        VERSION("sv"),
        PERMISSIONS("sp"),
        START("st"),
        EXPIRY("se"),
        IP_RANGE("sip"),
        PROTOCOLS("spr"),
        SERVICES("ss"),
        RESOURCE_TYPES("srt"),
        ENCRYPTION_SCOPE("ses"),
        TABLE("tn"),
        POLICY("si"),
        START_PARTITION_KEY("spk"),
        START_ROW_KEY("srk"),
        END_PARTITION_KEY("epk"),
        END_ROW_KEY("erk");

        private final String parameter;

        Field(String parameter) {
            this.parameter = parameter;
        }
    }

    private final Map<String, String> query;

    private SasToken(Map<String, String> query) {
        this.query = query;
    }

    /** Null if the query carries no signature. */
    public static @Nullable SasToken in(Map<String, String> query) {
        return query.containsKey("sig") ? new SasToken(query) : null;
    }

    public String get(Field field) {
        return query.getOrDefault(field.parameter, "");
    }

    public String signature() {
        return query.getOrDefault("sig", "");
    }

    public boolean isAccountSas() {
        return !get(Field.SERVICES).isEmpty();
    }

    /** Throws a 403 if the token's version is missing, or older than its kind. */
    public byte[] stringToSign(String account) {
        ServiceVersion version = ServiceVersion.parse(get(Field.VERSION));
        if (version == null || version.isBefore(isAccountSas() ? Change.ACCOUNT_SAS : Change.TABLE_SAS)) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        StringJoiner lines = new StringJoiner("\n");
        if (isAccountSas()) {
            add(
                    lines.add(account),
                    Field.PERMISSIONS,
                    Field.SERVICES,
                    Field.RESOURCE_TYPES,
                    Field.START,
                    Field.EXPIRY,
                    Field.IP_RANGE,
                    Field.PROTOCOLS,
                    Field.VERSION);
            if (version.isFrom(Change.SAS_ENCRYPTION_SCOPE)) {
                add(lines, Field.ENCRYPTION_SCOPE);
            }
            lines.add("");
        } else {
            String service = version.isFrom(Change.SAS_SERVICE_PREFIX) ? "/table/" : "/";
            add(lines, Field.PERMISSIONS, Field.START, Field.EXPIRY);
            add(lines.add(service + account + "/" + get(Field.TABLE).toLowerCase(Locale.ROOT)), Field.POLICY);
            if (version.isFrom(Change.ACCOUNT_SAS)) {
                add(lines, Field.IP_RANGE, Field.PROTOCOLS);
            }
            add(
                    lines,
                    Field.VERSION,
                    Field.START_PARTITION_KEY,
                    Field.START_ROW_KEY,
                    Field.END_PARTITION_KEY,
                    Field.END_ROW_KEY);
        }
        return lines.toString().getBytes(UTF_8);
    }

    private void add(StringJoiner lines, Field... fields) {
        for (Field field : fields) {
            lines.add(get(field));
        }
    }
}
