"""What the wheel installs, and the examples of the docstrings and of the manual."""

import doctest
import inspect
import re
from pathlib import Path
from typing import Any

import pytest
from support import ROOT, command

import plyscript


def test_the_command_is_installed_and_of_the_same_version() -> None:
    assert command("--version").split() == ["plyscript", plyscript.__version__]


def documented() -> dict[str, Any]:
    """Every public function and class, and each class's own public members."""
    found = {name: getattr(plyscript, name) for name in plyscript.__all__}
    found = {name: each for name, each in found.items() if inspect.isclass(each) or inspect.isfunction(each)}
    for name, each in list(found.items()):
        members = vars(each) if inspect.isclass(each) else {}
        kinds = (property, staticmethod, type(documented))
        found |= {
            f"{name}.{key}": it for key, it in members.items() if key[0] != "_" and isinstance(it, kinds)
        }
    return found


def test_everything_public_has_a_docstring() -> None:
    assert "Position.play" in documented()
    assert [name for name, each in documented().items() if not each.__doc__] == []


def test_the_docstrings_examples_hold() -> None:
    names = {**vars(plyscript)}
    texts = {"plyscript": plyscript.__doc__, **{name: each.__doc__ for name, each in documented().items()}}
    runner = doctest.DocTestRunner()
    for name, text in texts.items():
        runner.run(doctest.DocTestParser().get_doctest(text or "", names, name, None, 0))
    assert runner.failures == 0
    assert runner.tries > 10


def test_the_manuals_examples_hold(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    tags = 'tag black "Tastet Marc"; tag white "Ada Roe"; tag date 2005'
    games = "".join(f"game reversi; {tags}; f5 d6; auto random random seed {seed}\n" for seed in range(3))
    command("convert", "-e", games, "-o", "WTH_2005.wtb")
    Path("scenarios").mkdir()
    Path("scenarios/win.game").write_text("game tictactoe; a1 b1 a2 b2 a3; expect winner X\n")

    names: dict[str, Any] = {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"```(python|pycon)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            exec(block, names)  # noqa: S102
        else:
            example = doctest.DocTestParser().get_doctest(block, names, "python.md", None, 0)
            runner.run(example, clear_globs=False)
            names = example.globs
    tests = [each for name, each in names.items() if name.startswith("test_")]
    for test in tests:
        test()
    assert (runner.failures, runner.tries > 15, len(tests)) == (0, True, 2)
