from zipfile import ZipFile

import pytest

from designlab import cli
from designlab.sharing import own_source, wasm_engine
from designlab.sharing.wasm_engine import browser_files

SOURCE = {
    "hot.py": "# mypyc: compiled\nfrom designlab.limits import MOST\n",
    "limits.py": "MOST = 1\n",
    "pictures.py": "",
    "hot.cpython-312-x86_64-linux-gnu.so": "native",
    "notebooks/tour.ipynb": "{}",
}


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch, checkout):
    """A small installed designlab, and an empty cache."""
    for name, text in SOURCE.items():
        (tmp_path / "package" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "package" / name).write_text(text)
    monkeypatch.setattr(own_source, "_PACKAGE", tmp_path / "package")
    for module in (own_source, wasm_engine):
        monkeypatch.setattr(module, "project_folder", lambda: checkout)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "package"


@pytest.fixture
def built():
    path = wasm_engine._build_of(browser_files().files)
    with ZipFile(path, "w") as archive:
        archive.writestr("designlab/hot.wasm.so", "wasm")
    return path


def test_with_no_build_a_browser_gets_the_source_and_the_designer_is_told():
    files, is_compiled, remark = browser_files()
    assert set(files) == {"designlab/hot.py", "designlab/limits.py", "designlab/pictures.py"}
    assert not is_compiled
    assert "designlab build-wasm" in remark


@pytest.mark.parametrize(
    ("changed", "is_used"), [("pictures.py", True), ("hot.py", False), ("limits.py", False)]
)
def test_a_build_is_used_only_with_the_source_that_made_it(package, built, changed, is_used):
    (package / changed).write_text(SOURCE[changed] + "MORE = 2\n")
    files, is_compiled, _ = browser_files()
    assert is_compiled == ("designlab/hot.wasm.so" in files) == is_used


def test_the_command_needs_micromamba_only_if_there_is_no_build(built, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    cli.main(["build-wasm"])
    assert str(built) in capsys.readouterr().out
    built.unlink()
    with pytest.raises(SystemExit, match="micromamba, which is not on your PATH"):
        cli.main(["build-wasm"])
