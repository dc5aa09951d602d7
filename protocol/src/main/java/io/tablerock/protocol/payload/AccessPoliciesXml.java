package io.tablerock.protocol.payload;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code SignedIdentifiers} document: a table's stored access policies. */
public final class AccessPoliciesXml {
    private static final String ROOT = "SignedIdentifiers";
    private static final String IDENTIFIER = "SignedIdentifier";

    private AccessPoliciesXml() {}

    /** An empty body is the empty list. */
    public static List<AccessPolicy> read(Body body) {
        if (body.length() == 0) {
            return List.of();
        }
        List<AccessPolicy> policies =
                XmlElement.parse(body, ROOT, ServiceError.INVALID_XML_DOCUMENT).allowing(IDENTIFIER).children().stream()
                        .map(AccessPoliciesXml::readPolicy)
                        .toList();
        if (policies.size() > Limits.ACCESS_POLICIES_MAX
                || policies.stream().map(AccessPolicy::id).distinct().count() < policies.size()) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
        return policies;
    }

    public static ByteWriter write(List<AccessPolicy> policies) {
        XmlWriter xml = XmlWriter.documentWithByteOrderMark().start(ROOT);
        for (AccessPolicy policy : policies) {
            xml.start(IDENTIFIER).element("Id", policy.id());
            if (policy.start() != null || policy.expiry() != null || policy.permissions() != null) {
                xml.start("AccessPolicy")
                        .element("Start", format(policy.start()))
                        .element("Expiry", format(policy.expiry()))
                        .element("Permission", policy.permissions())
                        .end();
            }
            xml.end();
        }
        return xml.finish();
    }

    private static AccessPolicy readPolicy(XmlElement identifier) {
        String id = identifier.allowing("Id", "AccessPolicy").childText("Id");
        require(id != null && id.length() <= Limits.ACCESS_POLICY_ID_LENGTH_MAX);
        XmlElement terms = identifier.child("AccessPolicy");
        if (terms == null) {
            return new AccessPolicy(requireNonNull(id), null, null, null);
        }
        String permissions = terms.allowing("Start", "Expiry", "Permission").childText("Permission");
        require(permissions == null || permissions.matches("[raud]{1,4}"));
        return new AccessPolicy(
                requireNonNull(id), parse(terms.childText("Start")), parse(terms.childText("Expiry")), permissions);
    }

    private static @Nullable Long parse(@Nullable String time) {
        if (time == null) {
            return null;
        }
        long ticks = Ticks.parse(time);
        require(Ticks.isStorable(ticks));
        return ticks;
    }

    private static @Nullable String format(@Nullable Long ticks) {
        return ticks == null ? null : Ticks.formatInFull(ticks);
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
    }
}
