"""Runs the examples of docs/curl.md, and compares what each prints with the text block that follows it."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from sdk import ENDPOINT

PAGE = (Path(__file__).parents[2] / "docs" / "curl.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)


def run_in_one_shell(commands):
    """Returns what each printed. They share a shell because later examples use the variables of earlier ones."""
    script = "printf '\\0'\n".join(commands)
    # Nothing is inherited but the PATH: an ACCOUNT or KEY would override the page's.
    environment = {"PATH": os.environ["PATH"], "ENDPOINT": ENDPOINT}
    result = subprocess.run(
        ["sh", "-euc", script], env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    return result.stdout.split("\0")


def without_empty_lines(text):
    return "\n".join(line for line in text.splitlines() if line)


class CurlDocsTest(unittest.TestCase):
    def test_every_example_prints_what_the_page_says(self):
        examples = EXAMPLE.findall(PAGE)
        blocks_found = len(examples) + sum(1 for _, expected in examples if expected)
        self.assertEqual(2 * blocks_found, PAGE.count("```"), "The page has a block that would go unchecked")

        outputs = run_in_one_shell([commands for commands, _ in examples])
        for (commands, expected), output in zip(examples, outputs, strict=True):
            with self.subTest(commands):
                pattern = ".*".join(map(re.escape, without_empty_lines(expected).split("...")))
                self.assertRegex(without_empty_lines(output), rf"\A{pattern}\Z")
