package io.tablerock.clients;

/** One change, alone or in a batch. Only replace, merge and delete look at the ETag. */
public record Write(Verb verb, Entity entity, String etag) {
    public enum Verb {
        INSERT,
        REPLACE,
        MERGE,
        UPSERT_REPLACE,
        UPSERT_MERGE,
        DELETE
    }

    Write(Verb verb, Entity entity) {
        this(verb, entity, "*");
    }
}
