package io.tablerock.server.account;

/**
 * Where a request is aimed.
 *
 * @param secondary whether it is the account's read-only {@code -secondary} endpoint
 * @param baseUrl the endpoint as the client sees it, for the links in responses
 * @param resourcePath the rest of the path, still percent-encoded
 */
public record Address(Account account, boolean secondary, String baseUrl, String resourcePath) {}
