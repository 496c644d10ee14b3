"""What every test shares: outside tools, the public data files and a seeded hypothesis."""

import asyncio
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

CHECKOUT = Path(__file__).resolve().parent.parent
NO_SHARED_DATA = "the public test files are not in ../shared/data"
# A test with one of these markers runs only if -m names it. With both, the first counts.
ONLY_ON_REQUEST = ("web", "long")

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# A run started in the background inherits "ignore Ctrl-C", and so would its children.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_report_header():
    try:
        import designlab
    except ImportError:
        return "designlab: not importable"
    build = "compiled" if getattr(designlab, "COMPILED", False) else "uncompiled"
    return f"designlab: {build}, from {next(iter(designlab.__path__))}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    kept, left_out = [], []
    for item in items:
        group = next(filter(item.get_closest_marker, ONLY_ON_REQUEST), None)
        if group or item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.slow)
        (left_out if group and group not in config.option.markexpr else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def fail_a_skip_in_ci(report):
    """CI installs every tool, so a skip there would hide a test that never ran."""
    if os.environ.get("CI") != "true" or not report.skipped or hasattr(report, "wasxfail"):
        return report
    reason = report.longrepr[2]
    if NO_SHARED_DATA not in reason:
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure when CI=true. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))


@pytest.fixture(autouse=True, scope="module")
def no_remembered_bots():
    """A challenge in one file would change the cautions in whichever file runs next."""
    from designlab.bots.memory import _by_behaviour

    _by_behaviour.cache_clear()


@pytest.fixture(autouse=True)
def no_stray_event_loop(request):
    """Playwright leaves its loop running, and a widget would take that for a kernel's."""
    loop = asyncio._get_running_loop()
    if loop is None or any(map(request.node.get_closest_marker, ("browser", "web"))):
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


@pytest.fixture(scope="session")
def checkout():
    """The root of the repository."""
    return CHECKOUT


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public perft and PGN files, which lies beside the checkout."""
    folder = CHECKOUT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(NO_SHARED_DATA)
    return folder


@pytest.fixture(scope="session")
def require_program():
    """Return the path of the first of the named programs on PATH, or skip the test."""

    def require(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        return pytest.skip(f"needs {names[0]}, which is not on PATH")

    return require


@pytest.fixture(scope="session")
def require():
    """`require(found, "what")` returns what was found, or skips the test, which fails in CI."""
    return lambda found, what: found or pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def pyodide_folder(require):
    """A local copy of Pyodide. No test downloads it."""
    from designlab.sharing.pyodide import VERSION, runtime_folder

    where = f"DESIGNLAB_PYODIDE, the unpacked folder of npm's pyodide@{VERSION}"
    require(os.environ.get("DESIGNLAB_PYODIDE"), where)
    return runtime_folder()
