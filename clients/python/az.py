"""Runs `az storage` against the server under test."""

import json
import os
import subprocess
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from azure.cli.core import __version__ as az_version

from sdk import CONNECTION_STRING, ENDPOINT

_config = TemporaryDirectory(prefix="az-config-")
# Without a record of its own version, az asks GitHub for the latest one. The tests talk to loopback alone.
Path(_config.name, "versionCheck.json").write_text(json.dumps({"versions": {"core": {"local": az_version}}}))


class AzError(Exception):
    """az failed; the message is what it printed."""


def az(command, *arguments, sas=None):
    """Returns the command's parsed output. It authenticates with the account key unless given a SAS."""
    connection_string = f"TableEndpoint={ENDPOINT};SharedAccessSignature={sas}" if sas else CONNECTION_STRING
    result = subprocess.run(
        ["az", "storage", *command.split(), *arguments, "--connection-string", connection_string],
        env={**os.environ, "AZURE_CONFIG_DIR": _config.name, "AZURE_CORE_COLLECT_TELEMETRY": "0"},
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode != 0:
        raise AzError(result.stderr)
    return json.loads(result.stdout or "null")


def entity_arguments(entity):
    """The --entity option for one of the fixture's entities."""
    arguments = ["--entity", f"PartitionKey={entity['partitionKey']}", f"RowKey={entity['rowKey']}"]
    for name, (type_name, text) in entity["properties"].items():
        # az takes the bytes of the argument itself, and encodes them.
        value = b64decode(text).decode() if type_name == "Binary" else text
        arguments += [f"{name}={value}", f"{name}@odata.type=Edm.{type_name}"]
    return arguments
