package io.tablerock.protocol.model;

import org.jspecify.annotations.Nullable;

/**
 * One change to one entity.
 *
 * @param ifMatch null on an insert, and on a replace or merge that may create the entity (an upsert)
 */
public record EntityWrite(
        Action action,
        EntityKey key,
        PropertyList properties,
        @Nullable IfMatch ifMatch) {
    public enum Action {
        INSERT,
        REPLACE,
        MERGE,
        DELETE
    }

    public EntityWrite {
        if (action == Action.INSERT ? ifMatch != null : action == Action.DELETE && ifMatch == null) {
            throw new IllegalArgumentException("ifMatch is required to delete and meaningless to insert");
        }
        properties.checkLimits(key);
    }

    public static EntityWrite insert(EntityKey key, PropertyList properties) {
        return new EntityWrite(Action.INSERT, key, properties, null);
    }

    public static EntityWrite delete(EntityKey key, IfMatch ifMatch) {
        return new EntityWrite(Action.DELETE, key, PropertyList.EMPTY, ifMatch);
    }
}
