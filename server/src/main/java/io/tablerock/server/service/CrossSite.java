package io.tablerock.server.service;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.server.account.Address;
import io.tablerock.server.admin.AdminApi;
import java.util.List;

/**
 * Refuses what a browser sends for a page of another origin, unless a CORS rule allows it. CORS alone would not do: any
 * page can make a SAS with the development key, and a browser sends a form, a plain POST or a link without asking first.
 * Programs other than browsers send none of the headers that are judged here.
 */
final class CrossSite {
    private CrossSite() {}

    /** Throws a 403 unless the request may be served. */
    static void admit(Request request, Address address, List<CorsRule> rules) {
        String origin = request.headers().get(Header.ORIGIN);
        String site = request.headers().get(Header.FETCH_SITE);
        boolean own = site != null
                ? site.equals("same-origin") || site.equals("none")
                : origin != null ? isThisServer(origin, request) : !mayBeForeignLink(request, address);
        if (own || (origin != null && isLetIn(origin, request, address, rules))) {
            return;
        }
        // A stranger must not learn from the refusal that a private account exists.
        throw address.account().hasPublicKey()
                ? ServiceError.AUTHORIZATION_FAILURE.exception(
                        "A browser sent this request for a page of another origin, or without saying for which. The table API takes such a request only under a CORS rule, and the admin API never does.")
                : ServiceError.AUTHENTICATION_FAILED.exception();
    }

    /**
     * The rules that count at an address. None opens the admin API, not even one that names its origin: a page that may
     * use the table API could add that rule itself.
     */
    static List<CorsRule> rulesAt(Address address, List<CorsRule> accountRules) {
        return AdminApi.isAt(address) ? List.of() : accountRules;
    }

    private static boolean isLetIn(String origin, Request request, Address address, List<CorsRule> rules) {
        // As Azure does, serve a read that a program has given an Origin. No page could have sent it without leave.
        boolean programRead = request.method().equals("GET")
                && needsPreflight(request)
                && request.headers().get(Header.FETCH_SITE) == null
                && !AdminApi.isAt(address);
        return programRead || rules.stream().anyMatch(rule -> rule.allows(origin, request.method()));
    }

    /** The scheme is not compared, since a proxy may have taken the TLS off. */
    private static boolean isThisServer(String origin, Request request) {
        return origin.endsWith("://" + request.headers().getOrEmpty(Header.HOST));
    }

    /**
     * Over plain HTTP to any host but localhost, a browser says nothing of where a link, a frame or a script tag came
     * from. The page cannot read the answer, but it can tell a 200 from a 404. Every browser names Gecko, and no page can
     * change that.
     */
    private static boolean mayBeForeignLink(Request request, Address address) {
        return !needsPreflight(request)
                && address.account().hasPublicKey()
                && request.headers().getOrEmpty(Header.USER_AGENT).contains("Gecko");
    }

    private static boolean needsPreflight(Request request) {
        return request.headers().get(Header.VERSION) != null
                || request.headers().get(Header.MS_DATE) != null;
    }
}
