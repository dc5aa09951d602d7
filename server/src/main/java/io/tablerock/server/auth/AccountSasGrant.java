package io.tablerock.server.auth;

import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.operation.Operation;

/** What an account SAS allows: some permissions, on some of the service, its tables and their entities. */
final class AccountSasGrant implements Grant {
    private final String resourceTypes;
    private final Permissions permissions;

    AccountSasGrant(SasToken token, String permissions) {
        if (!token.get(SasToken.Field.SERVICES).contains("t")) {
            throw ServiceError.SERVICE_MISMATCH.exception();
        }
        this.resourceTypes = token.get(SasToken.Field.RESOURCE_TYPES);
        this.permissions = new Permissions(permissions);
    }

    @Override
    public Operation admit(Operation operation) {
        if (operation instanceof Operation.OnEntities onEntities) {
            on("o").requireFor(onEntities);
        } else if (operation instanceof Operation.ListTables) {
            on("cs").requireAny("l");
        } else if (operation instanceof Operation.GetTable) {
            on("cs").requireAny("lr");
        } else if (operation instanceof Operation.CreateTable) {
            on("c").requireAny("cw");
        } else if (operation instanceof Operation.DeleteTable) {
            on("c").requireAny("d");
        } else if (operation instanceof Operation.GetServiceProperties
                || operation instanceof Operation.GetServiceStats) {
            on("s").requireAny("r");
        } else if (operation instanceof Operation.SetServiceProperties) {
            on("s").requireAny("w");
        } else {
            throw ServiceError.AUTHORIZATION_FAILURE.exception();
        }
        return operation;
    }

    /** The permissions, provided that the token covers one of these resource types. */
    private Permissions on(String anyResourceType) {
        if (anyResourceType.chars().noneMatch(type -> resourceTypes.indexOf(type) >= 0)) {
            throw ServiceError.RESOURCE_TYPE_MISMATCH.exception();
        }
        return permissions;
    }
}
