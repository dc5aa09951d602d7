from az import az, entity_arguments
from fixture import fixture_table, written_by
from sdk import service, to_sdk

table = service.create_table(fixture_table("Python"))
for entity in written_by("Python"):
    table.create_entity(to_sdk(entity))

az("table create", "--name", fixture_table("Az"))
for entity in written_by("Az"):
    az("entity insert", "--table-name", fixture_table("Az"), *entity_arguments(entity))
