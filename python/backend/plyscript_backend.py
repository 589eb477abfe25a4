"""The build backend: maturin's, with the `plyscript` command added to the wheel's scripts.

maturin builds either a module or a program. So this builds the program first, and puts it in the
folder that maturin copies into the wheel. It takes two settings, as in `pip wheel -C profile=dev .`:

- `profile` is cargo's, and the default is `release`.
- `command` is the path of a `plyscript` that is built already.
"""

import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import maturin

get_requires_for_build_editable = maturin.get_requires_for_build_editable
get_requires_for_build_sdist = maturin.get_requires_for_build_sdist
get_requires_for_build_wheel = maturin.get_requires_for_build_wheel

Settings: TypeAlias = Mapping[str, Any] | None

# pyproject.toml names it as `data`. A backend runs at the top of the source tree.
DATA = Path("python/wheel-data")


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _data_folder(_command(config_settings)):
        return maturin.build_wheel(wheel_directory, _for_maturin(config_settings), metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _data_folder(_command(config_settings)):
        return maturin.build_editable(wheel_directory, _for_maturin(config_settings), metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with _data_folder(None):
        return maturin.build_sdist(sdist_directory, config_settings)


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    with _data_folder(None):
        return maturin.prepare_metadata_for_build_wheel(metadata_directory, config_settings)


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


@contextmanager
def _data_folder(command: Path | None) -> Iterator[None]:
    """maturin wants the folder for every step. It is made afresh, so no earlier build's program is packed."""
    shutil.rmtree(DATA, ignore_errors=True)
    (DATA / "scripts").mkdir(parents=True)
    try:
        if command is not None:
            shutil.copy(command, DATA / "scripts" / f"plyscript{'.exe' if command.suffix == '.exe' else ''}")
        yield
    finally:
        shutil.rmtree(DATA)


def _profile(settings: Settings) -> str:
    return str((settings or {}).get("profile", "release"))


def _for_maturin(settings: Settings) -> Settings:
    arguments = ["--profile", _profile(settings), *maturin.get_maturin_pep517_args(settings)]
    return {"maturin.build-args": arguments}


def _command(settings: Settings) -> Path:
    """Builds the program as `cargo install` would, and says where it is."""
    if settings and "command" in settings:
        return Path(settings["command"])
    if shutil.which("cargo") is None:
        raise SystemExit(
            "Building plyscript needs Rust, and there is no cargo on the PATH. rustup installs it."
        )
    build = ["cargo", "build", "--locked", "--bin", "plyscript", "--profile", _profile(settings)]
    built = subprocess.run(
        [*build, "--message-format", "json-render-diagnostics"], stdout=subprocess.PIPE, check=False
    )
    if built.returncode != 0:
        raise SystemExit("cargo could not build the plyscript command; its messages are above.")
    # Only cargo knows its target folder, which the user's settings may have moved.
    reports = (json.loads(line) for line in built.stdout.splitlines() if line.startswith(b"{"))
    return next(Path(report["executable"]) for report in reports if report.get("executable"))
