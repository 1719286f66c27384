"""The manual's examples and lists, checked against the product."""

import re
import shlex
import subprocess

import pytest

from tables.audit.mistakes import Mistake
from tables.engine.findings import Code
from tables.engine.presets import PRESETS
from tables.engine.rules import OPTION_TYPES
from tests.processes import MANAGE, ROOT, environment, manage, site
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
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text()):
            linked = path.parent / target if target else path
            assert linked.exists(), (path.name, target)
            if anchor:
                headings = re.findall("^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_setting_and_command_is_listed():
    settings = set(
        re.findall(r'"(PITBOOK_\w+|\w+_URL)"', (ROOT / "casino/settings.py").read_text())
    )
    commands = {path.stem for path in ROOT.glob("[ct]*/**/management/commands/[a-z]*.py")}
    assert [name for name in settings | commands if f"`{name}" not in page("operations.md")] == []


@pytest.mark.own_servers
def test_the_commands_in_the_manual_run(tmp_path):
    """Each `sh` block that needs no other server, against the demo."""
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    pages = ["../README.md", "run-down-sheets.md", "house-rules.md", "api.md", "seals.md"]
    blocks = [
        block for name in pages for block in re.findall("```sh\n(.*?)```", page(name), re.DOTALL)
    ]
    runnable = [block for block in blocks if not re.search("pytest|acknowledge_restore", block)]
    assert len(runnable) > len(pages)
    folder = {"PITBOOK_DATA_DIR": tmp_path / "data"}
    with site("--demo", **folder) as demo:
        for block in runnable:
            script = block.replace("uv run manage.py", shlex.join(MANAGE))
            script = script.replace("http://127.0.0.1:8000", demo.url).replace("curl", "curl -sf")
            # The examples hold findings, for which audit exits 1.
            script = re.sub(r"(.* audit .*)", r"\1 || [ $? = 1 ]", script)
            result = subprocess.run(
                ["bash", "-ec", script],
                cwd=tmp_path,
                env=environment(**folder),
                capture_output=True,
                check=False,
            )
            assert result.returncode == 0, (block, result.stderr)
