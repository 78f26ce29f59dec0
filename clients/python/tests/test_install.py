"""Installs with the build backend that is already here, so no registry is asked."""

import shutil
import subprocess

import pytest

from support import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The files as they are now, committed or not."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(
        ROOT / "clients/python", root / "clients/python", ignore=shutil.ignore_patterns(".*", "__pycache__")
    )
    git = ["git", "-C", root, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *step], check=True)
    return root


@pytest.mark.parametrize("source", ["{}/clients/python", "git+file://{}#subdirectory=clients/python"])
def test_it_installs_and_needs_nothing_else(server, checkout, tmp_path, taught, source):
    options = ["--quiet", "--no-index", "--no-build-isolation", "--no-cache-dir", "--target", tmp_path]
    server.python("-m", "pip", "install", *options, source.format(checkout))
    script = f"import halom; print(halom.__file__, halom.Halom(timeout=20).lessons({taught!r}).source)"
    # With -S only the standard library is there.
    done = server.python("-S", "-c", script, PYTHONPATH=str(tmp_path))
    assert done.stdout.split() == [str(tmp_path / "halom/__init__.py"), "server"]
    assert (tmp_path / "halom/py.typed").exists()
