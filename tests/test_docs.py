"""The manual's examples and lists, checked against the product."""

import re
import shlex

import pytest

from tables.audit.mistakes import Mistake
from tables.engine.findings import Code
from tables.engine.presets import PRESETS
from tables.engine.rules import OPTION_TYPES
from tests.processes import ROOT, manage
from training.drills.miscalls import Miscall
from training.drills.skills import SKILLS


def page(name):
    return (ROOT / "docs" / name).read_text()


def test_the_audit_example_prints_what_is_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, shown = re.findall(r"```\w+\n(.*?)```", page("auditor.md"), re.DOTALL)[:2]
    assert shown in manage(*shlex.split(command)[3:]).stdout


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("house-rules.md", [*OPTION_TYPES, *PRESETS]),
        ("auditor.md", [*Code, *(mistake.code for mistake in Mistake)]),
        ("trainee.md", SKILLS),
        ("api.md", Miscall),
    ],
)
def test_every_name_is_listed(name, terms):
    assert [term for term in terms if f"`{term}`" not in page(name)] == []


def test_links_lead_somewhere():
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\(([^)#]+)", path.read_text()):
            assert (path.parent / target).exists(), (path.name, target)
