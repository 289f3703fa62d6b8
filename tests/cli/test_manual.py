"""The commands and recipes in the manual are run as they are printed."""

import re
import shlex
import shutil

import pytest

from risklift.cli import main
from tests.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = {
    page.name: re.findall(r"```(sh|toml)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for page in PAGES
}


def steps(name):
    """Each recipe that is headed by a file name, and each command that does not start a server."""
    for kind, text in BLOCKS[name]:
        if kind == "toml" and (heading := re.match(r"# (\S+\.toml)\n", text)):
            yield heading[1], text
        elif kind == "sh":
            lines = re.findall(r"^risklift ([a-z].*)", text.replace("\\\n", " "), re.MULTILINE)
            yield from ((None, line) for line in lines if "--cluster" not in line)


@pytest.mark.parametrize("name", [name for name in BLOCKS if list(steps(name))])
def test_the_commands_run(name, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    for file, text in steps(name):
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        else:
            assert main(shlex.split(text)) == 0, capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
