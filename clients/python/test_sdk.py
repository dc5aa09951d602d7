import unittest
from contextlib import contextmanager
from datetime import UTC, datetime

from azure.core import MatchConditions
from azure.core.exceptions import HttpResponseError
from azure.data.tables import (
    AccountSasPermissions,
    ResourceTypes,
    TableAccessPolicy,
    TableCorsRule,
    TableTransactionError,
    UpdateMode,
    generate_account_sas,
    generate_table_sas,
)

from fixture import AWKWARD_KEYS, WRITERS, fixture_table, written_by
from sdk import comparable, new_table, row, rows_past_one_page, service, service_with_sas, to_sdk

EXPIRY = datetime(2099, 1, 1, tzinfo=UTC)


def if_match(metadata):
    return {"etag": metadata["etag"], "match_condition": MatchConditions.IfNotModified}


class SdkTestCase(unittest.TestCase):
    maxDiff = None

    def assert_entities(self, actual, expected):
        self.assertEqual(list(map(comparable, actual)), list(map(comparable, expected)))

    def assert_holds(self, table, expected):
        self.assert_entities(table.list_entities(), expected)

    @contextmanager
    def assert_refused(self, status, code):
        with self.assertRaises(HttpResponseError) as caught:
            yield
        self.assertEqual(caught.exception.status_code, status)
        self.assertIn(code, str(caught.exception))


class EntityTest(SdkTestCase):
    def test_reads_what_every_client_wrote(self):
        for writer in WRITERS:
            with self.subTest(writer):
                self.assert_holds(service.get_table_client(fixture_table(writer)), map(to_sdk, written_by(writer)))

    def test_addresses_awkward_keys(self):
        for entity in map(to_sdk, AWKWARD_KEYS):
            with self.subTest(entity["Keys"]):
                table = new_table([row("bystander")])
                table.upsert_entity(entity)
                self.assert_entities([table.get_entity(entity["PartitionKey"], entity["RowKey"])], [entity])

                found = table.query_entities("PartitionKey eq @PartitionKey and RowKey eq @RowKey", parameters=entity)
                self.assert_entities(found, [entity])

                table.submit_transaction([("delete", entity)])
                self.assert_holds(table, [row("bystander")])

    def test_merges_replaces_and_deletes_with_the_current_etag(self):
        table = new_table()
        inserted = table.create_entity(row("r", A=1))

        merged = table.update_entity(row("r", B=2), UpdateMode.MERGE, **if_match(inserted))
        self.assert_holds(table, [row("r", A=1, B=2)])

        replaced = table.update_entity(row("r", C=3), UpdateMode.REPLACE, **if_match(merged))
        self.assert_holds(table, [row("r", C=3)])

        table.delete_entity("p", "r", **if_match(replaced))
        with self.assert_refused(404, "ResourceNotFound"):
            table.get_entity("p", "r")

    def test_is_refused_a_stale_etag_and_a_second_insert(self):
        table = new_table()
        stale = if_match(table.create_entity(row("r")))
        table.upsert_entity(row("r", A="newer"), UpdateMode.REPLACE)

        for mode in UpdateMode:
            with self.assert_refused(412, "UpdateConditionNotSatisfied"):
                table.update_entity(row("r", A="stale"), mode, **stale)
        with self.assert_refused(412, "UpdateConditionNotSatisfied"):
            table.delete_entity("p", "r", **stale)
        with self.assert_refused(409, "EntityAlreadyExists"):
            table.create_entity(row("r"))
        self.assert_holds(table, [row("r", A="newer")])

    def test_pages_past_1000_rows(self):
        rows = rows_past_one_page()
        pages = new_table(rows).list_entities().by_page()
        self.assertEqual([list(page) for page in pages], [rows[:1000], rows[1000:]])


class BatchTest(SdkTestCase):
    def assert_fails(self, table, operations, index, code):
        before = list(table.list_entities())
        with self.assertRaises(TableTransactionError) as caught:
            table.submit_transaction(operations)
        self.assertEqual((caught.exception.index, caught.exception.error_code), (index, code))
        self.assert_holds(table, before)

    def test_applies_every_kind_of_write(self):
        table = new_table([row(key, Old=1) for key in "bcdef"])
        table.submit_transaction(
            [
                ("create", row("a", New=2)),
                ("update", row("b", New=2), {"mode": UpdateMode.MERGE}),
                ("update", row("c", New=2), {"mode": UpdateMode.REPLACE}),
                ("upsert", row("d", New=2), {"mode": UpdateMode.MERGE}),
                ("upsert", row("e", New=2), {"mode": UpdateMode.REPLACE}),
                ("delete", row("f")),
            ]
        )
        self.assert_holds(
            table, [row("a", New=2), row("b", Old=1, New=2), row("c", New=2), row("d", Old=1, New=2), row("e", New=2)]
        )

    def test_reports_the_index_of_a_conflict_and_applies_nothing(self):
        self.assert_fails(new_table([row("c")]), [("create", row(key)) for key in "abcd"], 2, "EntityAlreadyExists")

    def test_reports_the_index_of_a_stale_etag_and_applies_nothing(self):
        table = new_table()
        stale = if_match(table.create_entity(row("b")))
        table.upsert_entity(row("b", A="newer"))
        self.assert_fails(table, [("create", row("a")), ("update", row("b"), stale)], 1, "UpdateConditionNotSatisfied")


class SasTest(SdkTestCase):
    def with_table_sas(self, table, **grant):
        sas = generate_table_sas(service.credential, table.table_name, **grant)
        return service_with_sas(sas).get_table_client(table.table_name)

    def test_grants_a_table_sas_its_permissions_and_no_others(self):
        holder = self.with_table_sas(new_table(), permission="ra", expiry=EXPIRY)
        holder.create_entity(row("a"))
        holder.submit_transaction([("create", row("b")), ("create", row("c"))])
        with self.assert_refused(403, "AuthorizationPermissionMismatch"):
            holder.delete_entity("p", "a")
        self.assert_holds(holder, map(row, "abc"))

    def test_confines_a_table_sas_to_its_key_range(self):
        table = new_table([row(key) for key in "abcd"])
        holder = self.with_table_sas(
            table, permission="ra", expiry=EXPIRY, start_pk="p", start_rk="b", end_pk="p", end_rk="c"
        )
        self.assert_holds(holder, map(row, "bc"))
        with self.assert_refused(403, "AuthorizationFailure"):
            holder.create_entity(row("e"))

    def test_revokes_a_sas_with_its_stored_policy(self):
        table = new_table([row("a")])
        table.set_table_access_policy({"readers": TableAccessPolicy(permission="r", expiry=EXPIRY)})
        stored = {name: (policy.permission, policy.expiry) for name, policy in table.get_table_access_policy().items()}
        self.assertEqual(stored, {"readers": ("r", EXPIRY)})

        holder = self.with_table_sas(table, policy_id="readers")
        self.assert_holds(holder, [row("a")])

        table.set_table_access_policy({})
        with self.assert_refused(403, "AuthenticationFailed"):
            holder.get_entity("p", "a")

    def test_grants_an_account_sas_its_permissions_and_no_others(self):
        name = new_table([row("a")]).table_name
        permissions = AccountSasPermissions(read=True, list=True)
        sas = generate_account_sas(service.credential, ResourceTypes.from_string("sco"), permissions, EXPIRY)
        holder = service_with_sas(sas)
        self.assertIn(name, [table.name for table in holder.list_tables()])
        with self.assert_refused(403, "AuthorizationPermissionMismatch"):
            holder.delete_table(name)
        self.assert_holds(holder.get_table_client(name), [row("a")])


class ServiceTest(SdkTestCase):
    def test_creates_a_table_only_if_it_is_missing_lists_it_and_deletes_it(self):
        name = new_table([row("a")]).table_name
        self.assert_holds(service.create_table_if_not_exists(name), [row("a")])
        self.assertIn(name, [table.name for table in service.list_tables()])

        service.delete_table(name)
        self.assertNotIn(name, [table.name for table in service.list_tables()])

    def test_sets_and_gets_service_properties(self):
        service.set_service_properties(cors=[TableCorsRule(["https://python.example"], ["GET"])])
        rules = service.get_service_properties()["cors"]
        self.assertEqual([rule.allowed_origins for rule in rules], [["https://python.example"]])

    def test_gets_service_stats(self):
        self.assertEqual(service.get_service_stats()["geo_replication"]["status"], "live")
