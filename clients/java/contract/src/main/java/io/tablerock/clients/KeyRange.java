package io.tablerock.clients;

/** The rows of one partition that a SAS reaches, both ends included. */
public record KeyRange(String partitionKey, String firstRowKey, String lastRowKey) {}
