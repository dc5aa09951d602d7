package io.tablerock.clients.legacy;

import com.microsoft.azure.storage.CloudStorageAccount;
import com.microsoft.azure.storage.CorsHttpMethods;
import com.microsoft.azure.storage.CorsRule;
import com.microsoft.azure.storage.GeoReplicationStatus;
import com.microsoft.azure.storage.LocationMode;
import com.microsoft.azure.storage.ResultContinuation;
import com.microsoft.azure.storage.ResultSegment;
import com.microsoft.azure.storage.RetryNoRetry;
import com.microsoft.azure.storage.ServiceProperties;
import com.microsoft.azure.storage.StorageCredentials;
import com.microsoft.azure.storage.StorageCredentialsSharedAccessSignature;
import com.microsoft.azure.storage.StorageException;
import com.microsoft.azure.storage.StorageExtendedErrorInformation;
import com.microsoft.azure.storage.StorageUri;
import com.microsoft.azure.storage.table.CloudTable;
import com.microsoft.azure.storage.table.CloudTableClient;
import com.microsoft.azure.storage.table.DynamicTableEntity;
import com.microsoft.azure.storage.table.SharedAccessTablePolicy;
import com.microsoft.azure.storage.table.TableBatchOperation;
import com.microsoft.azure.storage.table.TableOperation;
import com.microsoft.azure.storage.table.TablePayloadFormat;
import com.microsoft.azure.storage.table.TablePermissions;
import com.microsoft.azure.storage.table.TableQuery;
import com.microsoft.azure.storage.table.TableRequestOptions;
import io.tablerock.clients.Client;
import io.tablerock.clients.Entity;
import io.tablerock.clients.KeyRange;
import io.tablerock.clients.Policy;
import io.tablerock.clients.Refusal;
import io.tablerock.clients.Server;
import io.tablerock.clients.Write;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** azure-storage, through the part of its API that 3.1.0 and 8.6.6 share. */
final class LegacyClient implements Client {
    private static final Pattern FAILED_INDEX = Pattern.compile("(\\d+):");

    private final CloudTableClient service;
    private final TablePayloadFormat format;

    LegacyClient(TablePayloadFormat format) {
        this(
                format,
                call(() -> CloudStorageAccount.parse(Server.CONNECTION_STRING).getCredentials()));
    }

    private LegacyClient(TablePayloadFormat format, StorageCredentials credentials) {
        this.format = format;
        var endpoints = new StorageUri(URI.create(Server.ENDPOINT), URI.create(Server.ENDPOINT + "-secondary"));
        service = new CloudTableClient(endpoints, credentials);
        service.getDefaultRequestOptions().setTablePayloadFormat(format);
        service.getDefaultRequestOptions().setRetryPolicyFactory(new RetryNoRetry());
    }

    @Override
    public Client withSas(String sas) {
        return new LegacyClient(format, new StorageCredentialsSharedAccessSignature(sas));
    }

    @Override
    public void createTableIfMissing(String table) {
        call(() -> table(table).createIfNotExists());
    }

    @Override
    public void deleteTable(String table) {
        call(() -> table(table).deleteIfExists());
    }

    @Override
    public List<String> tableNames() {
        return call(service::listTablesSegmented).getResults();
    }

    @Override
    public @Nullable String write(String table, Write write) {
        return call(() -> table(table).execute(LegacyEntities.toOperation(write)))
                .getEtag();
    }

    @Override
    public void batch(String table, List<Write> writes) {
        var batch = new TableBatchOperation();
        writes.forEach(write -> batch.add(LegacyEntities.toOperation(write)));
        call(() -> table(table).execute(batch));
    }

    @Override
    public Entity get(String table, String partitionKey, String rowKey) {
        TableOperation retrieve = TableOperation.retrieve(partitionKey, rowKey, DynamicTableEntity.class);
        return LegacyEntities.fromSdk(call(() -> table(table).execute(retrieve)).getResultAsType());
    }

    @Override
    public List<List<Entity>> pages(String table, @Nullable String filter) {
        TableQuery<DynamicTableEntity> query = TableQuery.from(DynamicTableEntity.class);
        if (filter != null) {
            query.setFilterString(filter);
        }
        return call(() -> {
            List<List<Entity>> pages = new ArrayList<>();
            ResultContinuation token = null;
            do {
                ResultSegment<DynamicTableEntity> page = table(table).executeSegmented(query, token);
                pages.add(
                        page.getResults().stream().map(LegacyEntities::fromSdk).toList());
                token = page.getContinuationToken();
            } while (token != null);
            return pages;
        });
    }

    @Override
    public String tableSas(String table, String permissions, Instant expiry, @Nullable KeyRange range) {
        SharedAccessTablePolicy grant = grant(permissions, expiry);
        return call(() -> range == null
                ? table(table).generateSharedAccessSignature(grant, null, null, null, null, null)
                : table(table)
                        .generateSharedAccessSignature(
                                grant,
                                null,
                                range.partitionKey(),
                                range.firstRowKey(),
                                range.partitionKey(),
                                range.lastRowKey()));
    }

    @Override
    public String policySas(String table, String policyId) {
        return call(() -> table(table).generateSharedAccessSignature(null, policyId, null, null, null, null));
    }

    @Override
    public void setPolicies(String table, List<Policy> policies) {
        var stored = new TablePermissions();
        for (Policy policy : policies) {
            stored.getSharedAccessPolicies().put(policy.id(), grant(policy.permissions(), policy.expiry()));
        }
        call(() -> {
            table(table).uploadPermissions(stored);
            return stored;
        });
    }

    @Override
    public List<Policy> policies(String table) {
        return call(() -> table(table).downloadPermissions()).getSharedAccessPolicies().entrySet().stream()
                .map(stored -> new Policy(
                        stored.getKey(),
                        stored.getValue().permissionsToString(),
                        stored.getValue().getSharedAccessExpiryTime().toInstant()))
                .toList();
    }

    @Override
    public void setCorsOrigin(String origin) {
        var rule = new CorsRule();
        rule.setAllowedOrigins(List.of(origin));
        rule.setAllowedMethods(EnumSet.of(CorsHttpMethods.GET));
        call(() -> {
            ServiceProperties properties = service.downloadServiceProperties();
            properties.getCors().getCorsRules().clear();
            properties.getCors().getCorsRules().add(rule);
            service.uploadServiceProperties(properties);
            return properties;
        });
    }

    @Override
    public List<String> corsOrigins() {
        return call(service::downloadServiceProperties).getCors().getCorsRules().stream()
                .flatMap(rule -> rule.getAllowedOrigins().stream())
                .toList();
    }

    @Override
    public boolean isReplicationLive() {
        var options = new TableRequestOptions();
        options.setLocationMode(LocationMode.SECONDARY_ONLY);
        return call(() -> service.getServiceStats(options, null))
                        .getGeoReplication()
                        .getStatus()
                == GeoReplicationStatus.LIVE;
    }

    private CloudTable table(String name) {
        return call(() -> service.getTableReference(name));
    }

    private static SharedAccessTablePolicy grant(String permissions, Instant expiry) {
        var grant = new SharedAccessTablePolicy();
        grant.setPermissionsFromString(permissions);
        grant.setSharedAccessExpiryTime(Date.from(expiry));
        return grant;
    }

    private static <T> T call(Callable<T> request) {
        try {
            return request.call();
        } catch (StorageException e) {
            throw refusal(e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static RuntimeException refusal(StorageException e) {
        StorageExtendedErrorInformation error = e.getExtendedErrorInformation();
        if (error == null) {
            return new IllegalStateException("The SDK found no error in the response", e);
        }
        // The SDK leaves it to its caller to take the index from the message.
        Matcher index = FAILED_INDEX.matcher(error.getErrorMessage());
        return new Refusal(error.getErrorCode(), index.lookingAt() ? Integer.valueOf(index.group(1)) : null, e);
    }
}
