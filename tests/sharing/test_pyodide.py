"""The runtime's download, against a server on loopback."""

import threading
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from zipfile import ZipFile

import pytest

import designlab as dl
from designlab.sharing import pyodide

FILES = {"pyodide.mjs": b"script", "pyodide.asm.wasm": b"\0asm"}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder that stands in for the CDN."""
    folder = tmp_path / "cdn"
    folder.mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(pyodide, "URL", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(pyodide, "HASHES", {n: sha256(c).hexdigest() for n, c in FILES.items()})
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("DESIGNLAB_PYODIDE", raising=False)
    yield folder
    server.shutdown()
    server.server_close()


def test_it_is_downloaded_once_and_a_spoilt_file_again(served):
    folder = pyodide.runtime_folder()
    (served / "pyodide.mjs").unlink()
    (folder / "pyodide.asm.wasm").write_bytes(b"half")
    assert pyodide.runtime_folder() == folder
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES


def test_a_wrong_or_missing_file_is_refused_and_not_kept(served, tmp_path):
    (served / "pyodide.mjs").write_text("<h1>Sign in to the campus network</h1>")
    with pytest.raises(dl.DesignLabError, match="is not Pyodide's file"):
        pyodide.runtime_folder()
    assert not list((tmp_path / "cache").rglob("*.mjs"))
    (served / "pyodide.mjs").unlink()
    with pytest.raises(dl.DesignLabError, match=r"404.*DESIGNLAB_PYODIDE"):
        pyodide.runtime_folder()


def test_a_local_copy_is_used_if_it_is_the_right_version(served, tmp_path, monkeypatch):
    monkeypatch.setenv("DESIGNLAB_PYODIDE", str(served))
    assert pyodide.runtime_folder() == served
    (served / "pyodide.mjs").write_text("an older one")
    with pytest.raises(dl.DesignLabError, match=r"does not hold the pyodide\.mjs of"):
        pyodide.runtime_folder()
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_wheels_come_through_pip_once(tmp_path, monkeypatch):
    wheel = tmp_path / f"my_dice-1.0-cp314-cp314-{pyodide.PLATFORM}.whl"
    with ZipFile(wheel, "w") as archive:
        archive.writestr("my_dice-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        archive.writestr("my_dice-1.0.dist-info/METADATA", "Name: my-dice\nVersion: 1.0\n")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    [kept] = pyodide.wheels(["my-dice==1.0"])
    assert kept.read_bytes() == wheel.read_bytes()
    wheel.unlink()
    assert pyodide.wheels(["my-dice==1.0"]) == [kept]
    with pytest.raises(dl.DesignLabError, match=r"pip could not fetch.*my-dice==2"):
        pyodide.wheels(["my-dice==2.0"])
