"""`az storage table` and `az storage entity`. They have no batches and no service properties.

Every command starts a new Python, so the SDK sets tables up and checks what a command did.
"""

import json
import unittest
from datetime import datetime

from az import AzError, az, entity_arguments
from fixture import AWKWARD_KEYS, WRITERS, fixture_table, written_by
from sdk import new_table, row, rows_past_one_page, to_sdk, unused_table_name

EXPIRY = "2099-01-01T00:00Z"

# What az prints for each type. String, Guid and Binary stay text.
_PRINTERS = {
    "Boolean": json.loads,
    "Int32": int,
    "Int64": lambda text: {"edm_type": "Edm.Int64", "value": int(text)},
    "Double": float,
    "DateTime": lambda text: datetime.fromisoformat(text).isoformat(),
}


def as_printed(entity):
    properties = {name: _PRINTERS.get(type_name, str)(text) for name, (type_name, text) in entity["properties"].items()}
    return {"PartitionKey": entity["partitionKey"], "RowKey": entity["rowKey"], **properties}


def comparable(entity):
    """Each value as JSON, under which NaN equals itself and 3.0 differs from 3."""
    # az leaves an empty key out of the entity that it prints.
    members = {"PartitionKey": "", "RowKey": "", **entity}
    return {name: json.dumps(value) for name, value in members.items() if name not in ("Timestamp", "etag")}


def entity_command(verb, table, *arguments, sas=None):
    return az(f"entity {verb}", "--table-name", table.table_name, *arguments, sas=sas)


def row_arguments(row_key, *properties):
    return ["--entity", "PartitionKey=p", f"RowKey={row_key}", *properties]


class AzTest(unittest.TestCase):
    maxDiff = None

    def assert_entities(self, printed, expected):
        self.assertEqual(list(map(comparable, printed)), list(map(comparable, expected)))

    def test_reads_what_every_client_wrote(self):
        for writer in WRITERS:
            with self.subTest(writer):
                printed = az("entity query", "--table-name", fixture_table(writer))["items"]
                self.assert_entities(printed, map(as_printed, written_by(writer)))

    def test_addresses_awkward_keys(self):
        # All of them in one entity, to start fewer commands.
        entity = {
            "partitionKey": "".join(awkward["partitionKey"] for awkward in AWKWARD_KEYS),
            "rowKey": "".join(awkward["rowKey"] for awkward in AWKWARD_KEYS),
            "properties": {},
        }
        keys = ["--partition-key", entity["partitionKey"], "--row-key", entity["rowKey"]]
        table = new_table()
        entity_command("insert", table, *entity_arguments(entity))
        self.assert_entities([entity_command("show", table, *keys)], [to_sdk(entity)])

        entity_command("delete", table, *keys)
        self.assertEqual(list(table.list_entities()), [])

    def test_merges_and_replaces_with_the_current_etag_only(self):
        table = new_table()
        inserted = table.create_entity(row("r", A=1))

        merged = entity_command("merge", table, *row_arguments("r", "B=2"), "--if-match", inserted["etag"])
        with self.assertRaisesRegex(AzError, "UpdateConditionNotSatisfied"):
            entity_command("replace", table, *row_arguments("r"), "--if-match", inserted["etag"])
        self.assertEqual(table.get_entity("p", "r"), row("r", A=1, B=2))

        entity_command("replace", table, *row_arguments("r", "C=3"), "--if-match", merged["etag"])
        self.assertEqual(table.get_entity("p", "r"), row("r", C=3))

    def test_pages_past_1000_rows(self):
        rows = rows_past_one_page()
        table = new_table(rows)
        first = entity_command("query", table, "--num-results", "1000")
        marker = [f"{name}={value}" for name, value in first["nextMarker"].items()]
        second = entity_command("query", table, "--marker", *marker)
        self.assert_entities(first["items"], rows[:1000])
        self.assert_entities(second["items"], rows[1000:])

    def test_confines_a_table_sas_to_its_permissions_and_key_range(self):
        table = new_table([row(key) for key in "abcd"])
        grant = f"--permissions r --expiry {EXPIRY} --start-pk p --start-rk b --end-pk p --end-rk c"
        sas = az("table generate-sas", "--name", table.table_name, *grant.split())
        self.assert_entities(entity_command("query", table, sas=sas)["items"], map(row, "bc"))
        with self.assertRaisesRegex(AzError, "required permissions"):
            entity_command("merge", table, *row_arguments("b"), sas=sas)

    def test_revokes_a_sas_with_its_stored_policy(self):
        table = new_table([row("a")])
        policy = ["--table-name", table.table_name, "--name", "readers"]
        az("table policy create", *policy, "--permissions", "r", "--expiry", EXPIRY)
        sas = az("table generate-sas", "--name", table.table_name, "--policy-name", "readers")
        self.assert_entities(entity_command("query", table, sas=sas)["items"], [row("a")])

        az("table policy delete", *policy)
        with self.assertRaisesRegex(AzError, "Authentication failure"):
            entity_command("query", table, sas=sas)

    def test_creates_lists_and_deletes_a_table_with_an_account_sas(self):
        grant = f"--services t --resource-types sco --permissions cld --expiry {EXPIRY}"
        sas = az("account generate-sas", *grant.split())
        name = unused_table_name()
        az("table create", "--name", name, sas=sas)
        self.assertIn(name, [table["name"] for table in az("table list", sas=sas)])
        az("table delete", "--name", name, sas=sas)
        self.assertEqual(az("table exists", "--name", name, sas=sas), {"exists": False})
