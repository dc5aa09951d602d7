package io.tablerock.benchmark;

/** The key of an entity, made of characters that need no escaping anywhere. */
record Key(String partition, String row) {
    static Key of(String partition, long row) {
        return new Key(partition, Long.toString(100_000_000 + row));
    }

    String in(String table) {
        return table + "(PartitionKey='" + partition + "',RowKey='" + row + "')";
    }

    String rowMember() {
        return "\"RowKey\":\"" + row + "\"";
    }

    String entity(String properties) {
        return "{\"PartitionKey\":\"" + partition + "\"," + rowMember() + "," + properties + "}";
    }
}
