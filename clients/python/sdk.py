"""The Python SDK's clients for the server under test, and its form of the fixture's entities."""

import os
from base64 import b64decode
from datetime import datetime
from uuid import UUID, uuid4

from azure.core.credentials import AzureSasCredential
from azure.data.tables import EdmType, EntityProperty, TableServiceClient

CONNECTION_STRING = os.environ["TABLES_CONNECTION_STRING"]
ENDPOINT = dict(setting.split("=", 1) for setting in CONNECTION_STRING.split(";") if setting)["TableEndpoint"]

service = TableServiceClient.from_connection_string(CONNECTION_STRING, retry_total=0)

_PARSERS = {
    "String": str,
    "Boolean": lambda text: text == "true",
    "Int32": int,
    "Int64": lambda text: EntityProperty(int(text), EdmType.INT64),
    "Double": float,
    # As text, which keeps the seventh digit that a datetime would drop.
    "DateTime": lambda text: EntityProperty(text, EdmType.DATETIME),
    "Guid": UUID,
    "Binary": b64decode,
}


def service_with_sas(sas):
    return TableServiceClient(ENDPOINT, credential=AzureSasCredential(sas), retry_total=0)


def to_sdk(entity):
    properties = {name: _PARSERS[type_name](text) for name, (type_name, text) in entity["properties"].items()}
    return {"PartitionKey": entity["partitionKey"], "RowKey": entity["rowKey"], **properties}


def comparable(entity):
    """Each value as its repr, under which NaN equals itself and 3.0 differs from 3."""

    def exact(value):
        return _PARSERS["DateTime"](value.tables_service_value) if isinstance(value, datetime) else value

    # The SDK leaves an empty key out of the entity that it returns.
    return {name: repr(exact(value)) for name, value in {"PartitionKey": "", "RowKey": "", **entity}.items()}


def row(row_key, **properties):
    return {"PartitionKey": "p", "RowKey": row_key, **properties}


def unused_table_name():
    return f"T{uuid4().hex}"


def new_table(entities=()):
    """A table of these entities, which share a partition."""
    table = service.create_table(unused_table_name())
    for start in range(0, len(entities), 100):
        table.submit_transaction([("create", entity) for entity in entities[start : start + 100]])
    return table


def rows_past_one_page():
    return [row(f"é {index:04}") for index in range(1100)]
