package io.tablerock.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import com.azure.core.http.policy.RetryOptions;
import com.azure.core.http.rest.Response;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import io.tablerock.protocol.auth.AccountKey;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes {@link Call}s through the Java SDK, for one thread. */
final class SdkCaller {
    static final List<String> PROPERTIES = List.of("A", "B");

    private static final String PARTITION = "p";
    private static final Map<String, Integer> STATUSES = Map.of(
            "TableNotFound", 404,
            "ResourceNotFound", 404,
            "EntityAlreadyExists", 409,
            "UpdateConditionNotSatisfied", 412);

    private static final Pattern ETAG_HEADER = Pattern.compile("(?m)^ETag: (.*)$");

    private final TableClient table;

    /** The SDK does not pass on the headers of a batch's parts, so they are read from here. */
    private String lastBatchResponse = "";

    SdkCaller(int port) {
        table = new TableClientBuilder()
                .endpoint("http://127.0.0.1:" + port + "/" + AccountKey.DEVELOPMENT_ACCOUNT)
                .credential(new AzureNamedKeyCredential(AccountKey.DEVELOPMENT_ACCOUNT, AccountKey.DEVELOPMENT_KEY))
                .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ZERO)))
                .tableName("contested")
                .addPolicy(new HttpPipelineSyncPolicy() {
                    @Override
                    protected HttpResponse afterReceivedResponse(HttpPipelineCallContext call, HttpResponse response) {
                        HttpResponse buffered = response.buffer();
                        if (response.getStatusCode() == 202) {
                            lastBatchResponse = buffered.getBodyAsBinaryData().toString();
                        }
                        return buffered;
                    }
                })
                .buildClient();
    }

    Answer send(Call call) {
        try {
            if (call instanceof Call.Transaction transaction) {
                return transaction.writes().size() == 1
                        ? write(transaction.writes().get(0))
                        : batch(transaction.writes());
            }
            if (call instanceof Call.Get get) {
                return read(Stream.of(table.getEntity(PARTITION, get.row())));
            }
            if (call instanceof Call.Query) {
                return read(table.listEntities().stream());
            }
            return answerOf(
                    call instanceof Call.CreateTable
                            ? table.createTableWithResponse(null, null)
                            : table.deleteTableWithResponse(null, null));
        } catch (TableTransactionFailedException refusal) {
            // The response is the batch's own 202.
            return Answer.of(requireNonNull(
                    STATUSES.get(refusal.getValue().getErrorCode().toString()), refusal::toString));
        } catch (HttpResponseException refusal) {
            return Answer.of(refusal.getResponse().getStatusCode());
        }
    }

    private Answer write(Call.Write write) {
        TableEntity entity = entityOf(write);
        boolean conditional = write.ifMatch() != null;
        return answerOf(
                switch (write.action()) {
                    case INSERT -> table.createEntityWithResponse(entity, null, null);
                    case UPSERT_MERGE ->
                        table.upsertEntityWithResponse(entity, TableEntityUpdateMode.MERGE, null, null);
                    case UPSERT_REPLACE ->
                        table.upsertEntityWithResponse(entity, TableEntityUpdateMode.REPLACE, null, null);
                    case MERGE ->
                        table.updateEntityWithResponse(entity, TableEntityUpdateMode.MERGE, conditional, null, null);
                    case REPLACE ->
                        table.updateEntityWithResponse(entity, TableEntityUpdateMode.REPLACE, conditional, null, null);
                    case DELETE -> table.deleteEntityWithResponse(entity, conditional, null, null);
                });
    }

    private Answer batch(List<Call.Write> writes) {
        List<TableTransactionAction> actions = writes.stream()
                .map(write ->
                        new TableTransactionAction(typeOf(write.action()), entityOf(write), write.ifMatch() != null))
                .toList();
        table.submitTransaction(actions);
        List<Instant> timestamps = ETAG_HEADER
                .matcher(lastBatchResponse)
                .results()
                .map(header -> timestampOf(header.group(1)))
                .distinct()
                .toList();
        assertThat(timestamps).as("a batch has one Timestamp").hasSizeLessThan(2);
        return Answer.written(timestamps.isEmpty() ? null : timestamps.get(0));
    }

    private static TableTransactionActionType typeOf(Call.Action action) {
        return switch (action) {
            case INSERT -> TableTransactionActionType.CREATE;
            case UPSERT_MERGE -> TableTransactionActionType.UPSERT_MERGE;
            case UPSERT_REPLACE -> TableTransactionActionType.UPSERT_REPLACE;
            case MERGE -> TableTransactionActionType.UPDATE_MERGE;
            case REPLACE -> TableTransactionActionType.UPDATE_REPLACE;
            case DELETE -> TableTransactionActionType.DELETE;
        };
    }

    private static TableEntity entityOf(Call.Write write) {
        TableEntity entity = new TableEntity(PARTITION, write.row());
        write.properties().forEach(entity::addProperty);
        return write.ifMatch() == null
                ? entity
                : entity.addProperty(
                        "odata.etag",
                        "W/\"datetime'" + URLEncoder.encode(write.ifMatch().toString(), UTF_8) + "'\"");
    }

    /** The SDK takes a 404 for success when it deletes. */
    private static Answer answerOf(Response<?> response) {
        String etag = response.getHeaders().getValue(HttpHeaderName.ETAG);
        return response.getStatusCode() == 404
                ? Answer.of(404)
                : Answer.written(etag == null ? null : timestampOf(etag));
    }

    private static Answer read(Stream<TableEntity> entities) {
        return Answer.read(entities.collect(Collectors.toMap(TableEntity::getRowKey, SdkCaller::rowOf)));
    }

    private static Answer.Row rowOf(TableEntity entity) {
        return new Answer.Row(
                PROPERTIES.stream()
                        .filter(entity.getProperties()::containsKey)
                        .collect(Collectors.toMap(name -> name, name -> (Integer) entity.getProperty(name))),
                timestampOf(entity.getETag()));
    }

    private static Instant timestampOf(String etag) {
        return Instant.parse(URLDecoder.decode(etag.split("'", -1)[1], UTF_8));
    }
}
