package io.tablerock.clients.current;

import com.azure.core.http.rest.Response;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableAccessPolicy;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableItem;
import com.azure.data.tables.models.TableServiceCorsRule;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableServiceGeoReplicationStatus;
import com.azure.data.tables.models.TableServiceProperties;
import com.azure.data.tables.models.TableSignedIdentifier;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import com.azure.data.tables.sas.TableAccountSasPermission;
import com.azure.data.tables.sas.TableAccountSasResourceType;
import com.azure.data.tables.sas.TableAccountSasService;
import com.azure.data.tables.sas.TableAccountSasSignatureValues;
import com.azure.data.tables.sas.TableSasPermission;
import com.azure.data.tables.sas.TableSasSignatureValues;
import io.tablerock.clients.Client;
import io.tablerock.clients.Entity;
import io.tablerock.clients.KeyRange;
import io.tablerock.clients.Policy;
import io.tablerock.clients.Refusal;
import io.tablerock.clients.Server;
import io.tablerock.clients.Write;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** azure-data-tables. */
final class CurrentClient implements Client {
    private static final Set<String> SYSTEM_PROPERTIES = Set.of("PartitionKey", "RowKey", "Timestamp");

    private final TableServiceClient service;

    CurrentClient() {
        this(new TableServiceClientBuilder().connectionString(Server.CONNECTION_STRING));
    }

    private CurrentClient(TableServiceClientBuilder builder) {
        service = builder.buildClient();
    }

    @Override
    public Client withSas(String sas) {
        return new CurrentClient(
                new TableServiceClientBuilder().endpoint(Server.ENDPOINT).sasToken(sas));
    }

    @Override
    public void createTableIfMissing(String table) {
        service.createTableIfNotExists(table);
    }

    @Override
    public void deleteTable(String table) {
        call(() -> service.deleteTableWithResponse(table, null, null));
    }

    @Override
    public List<String> tableNames() {
        return service.listTables().stream().map(TableItem::getName).toList();
    }

    @Override
    public @Nullable String write(String table, Write write) {
        TableClient client = service.getTableClient(table);
        call(() -> send(client, write));
        // The SDK cuts the closing quote off a response's ETag header, so only an entity's own ETag can be sent back.
        return write.verb() == Write.Verb.DELETE
                ? null
                : client.getEntity(write.entity().partitionKey(), write.entity().rowKey())
                        .getETag();
    }

    @Override
    public void batch(String table, List<Write> writes) {
        call(() -> service.getTableClient(table)
                .submitTransaction(writes.stream().map(CurrentClient::toAction).toList()));
    }

    @Override
    public Entity get(String table, String partitionKey, String rowKey) {
        return fromSdk(call(() -> service.getTableClient(table).getEntity(partitionKey, rowKey)));
    }

    @Override
    public List<List<Entity>> pages(String table, @Nullable String filter) {
        return call(() -> service.getTableClient(table)
                .listEntities(new ListEntitiesOptions().setFilter(filter), null, null)
                .streamByPage()
                .map(page ->
                        page.getValue().stream().map(CurrentClient::fromSdk).toList())
                .toList());
    }

    @Override
    public String tableSas(String table, String permissions, Instant expiry, @Nullable KeyRange range) {
        var grant = new TableSasSignatureValues(expiry.atOffset(ZoneOffset.UTC), TableSasPermission.parse(permissions));
        if (range != null) {
            grant.setStartPartitionKey(range.partitionKey())
                    .setStartRowKey(range.firstRowKey())
                    .setEndPartitionKey(range.partitionKey())
                    .setEndRowKey(range.lastRowKey());
        }
        return service.getTableClient(table).generateSas(grant);
    }

    @Override
    public String policySas(String table, String policyId) {
        return service.getTableClient(table).generateSas(new TableSasSignatureValues(policyId));
    }

    String accountSas(String permissions, Instant expiry) {
        return service.generateAccountSas(new TableAccountSasSignatureValues(
                expiry.atOffset(ZoneOffset.UTC),
                TableAccountSasPermission.parse(permissions),
                TableAccountSasService.parse("t"),
                TableAccountSasResourceType.parse("sco")));
    }

    @Override
    public void setPolicies(String table, List<Policy> policies) {
        service.getTableClient(table)
                .setAccessPolicies(
                        policies.stream().map(CurrentClient::toIdentifier).toList());
    }

    @Override
    public List<Policy> policies(String table) {
        return service.getTableClient(table).getAccessPolicies().getIdentifiers().stream()
                .map(stored -> new Policy(
                        stored.getId(),
                        stored.getAccessPolicy().getPermissions(),
                        stored.getAccessPolicy().getExpiresOn().toInstant()))
                .toList();
    }

    @Override
    public void setCorsOrigin(String origin) {
        var rule = new TableServiceCorsRule()
                .setAllowedOrigins(origin)
                .setAllowedMethods("GET")
                .setAllowedHeaders("")
                .setExposedHeaders("");
        service.setProperties(new TableServiceProperties().setCorsRules(List.of(rule)));
    }

    @Override
    public List<String> corsOrigins() {
        return service.getProperties().getCorsRules().stream()
                .map(TableServiceCorsRule::getAllowedOrigins)
                .toList();
    }

    @Override
    public boolean isReplicationLive() {
        return service.getStatistics().getGeoReplication().getStatus().equals(TableServiceGeoReplicationStatus.LIVE);
    }

    private static <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (TableTransactionFailedException e) {
            throw new Refusal(e.getValue().getErrorCode().toString(), e.getFailedTransactionActionIndex(), e);
        } catch (TableServiceException e) {
            throw new Refusal(e.getValue().getErrorCode().toString(), null, e);
        }
    }

    private static Response<Void> send(TableClient table, Write write) {
        TableEntity entity = toSdk(write);
        return switch (write.verb()) {
            case INSERT -> table.createEntityWithResponse(entity, null, null);
            case REPLACE -> table.updateEntityWithResponse(entity, TableEntityUpdateMode.REPLACE, true, null, null);
            case MERGE -> table.updateEntityWithResponse(entity, TableEntityUpdateMode.MERGE, true, null, null);
            case UPSERT_REPLACE -> table.upsertEntityWithResponse(entity, TableEntityUpdateMode.REPLACE, null, null);
            case UPSERT_MERGE -> table.upsertEntityWithResponse(entity, TableEntityUpdateMode.MERGE, null, null);
            case DELETE -> table.deleteEntityWithResponse(entity, true, null, null);
        };
    }

    private static TableTransactionAction toAction(Write write) {
        TableTransactionActionType type = switch (write.verb()) {
            case INSERT -> TableTransactionActionType.CREATE;
            case REPLACE -> TableTransactionActionType.UPDATE_REPLACE;
            case MERGE -> TableTransactionActionType.UPDATE_MERGE;
            case UPSERT_REPLACE -> TableTransactionActionType.UPSERT_REPLACE;
            case UPSERT_MERGE -> TableTransactionActionType.UPSERT_MERGE;
            case DELETE -> TableTransactionActionType.DELETE;
        };
        return new TableTransactionAction(type, toSdk(write), true);
    }

    private static TableSignedIdentifier toIdentifier(Policy policy) {
        return new TableSignedIdentifier(policy.id())
                .setAccessPolicy(new TableAccessPolicy()
                        .setPermissions(policy.permissions())
                        .setExpiresOn(policy.expiry().atOffset(ZoneOffset.UTC)));
    }

    private static TableEntity toSdk(Write write) {
        Entity entity = write.entity().mapValues(CurrentClient::toSdkValue);
        TableEntity converted =
                new TableEntity(entity.partitionKey(), entity.rowKey()).setProperties(entity.properties());
        entity.properties().forEach((name, value) -> {
            // The SDK annotates no Double, which would leave "NaN" and "Infinity" to be stored as strings.
            if (value instanceof Double number && !Double.isFinite(number)) {
                converted.addProperty(name + "@odata.type", "Edm.Double");
            }
        });
        return converted.addProperty("odata.etag", write.etag());
    }

    @SuppressWarnings("ByteBufferBackingArray") // An entity's buffer wraps a whole array.
    private static Object toSdkValue(Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return value instanceof ByteBuffer bytes ? bytes.array() : value;
    }

    private static Entity fromSdk(TableEntity entity) {
        Map<String, Object> properties = new HashMap<>(entity.getProperties());
        properties.keySet().removeIf(name -> SYSTEM_PROPERTIES.contains(name) || name.contains("odata."));
        return new Entity(entity.getPartitionKey(), entity.getRowKey(), properties)
                .mapValues(CurrentClient::fromSdkValue);
    }

    private static Object fromSdkValue(Object value) {
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
