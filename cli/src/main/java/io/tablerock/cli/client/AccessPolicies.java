package io.tablerock.cli.client;

import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import java.util.ArrayList;
import java.util.List;

/** The stored access policies of a table, through the public API. They take the account's key. */
public record AccessPolicies(TableClient table) {

    private static final String XML = "application/xml";

    /** A policy that the table has stays as it is, since signatures may rest on it. */
    public void addMissing(List<AccessPolicy> wanted) {
        List<AccessPolicy> present = read();
        List<AccessPolicy> all = new ArrayList<>(present);
        wanted.stream()
                .filter(policy -> present.stream().noneMatch(other -> other.id().equals(policy.id())))
                .forEach(all::add);
        if (all.size() > present.size()) {
            table.service().send(request("PUT").with(Body.of(AccessPoliciesXml.write(all))));
        }
    }

    private List<AccessPolicy> read() {
        try {
            return AccessPoliciesXml.read(table.service().send(request("GET")).body());
        } catch (ServiceException unreadable) {
            throw new CommandException("the service's answer is not a list of access policies");
        }
    }

    private ServiceRequest request(String method) {
        return ServiceRequest.of(method, table.name() + "?comp=acl")
                .with(ServiceRequest.CONTENT_TYPE, XML)
                .with("Accept", XML);
    }
}
