import re
import shutil
import sys

import pytest

SKIPS = {
    "in a test": "def test_it(require_program): require_program('no-such-program')",
    "by a marker": "import pytest\n@pytest.mark.skip\ndef test_it(): pass",
    "of a whole file": "import pytest\npytest.importorskip('no_such_package')",
}


@pytest.fixture
def run_test(run, checkout, tmp_path):
    """Run one test file under our conftest, in a checkout with no shared data beside it."""
    folder = tmp_path / "checkout" / "tests"
    folder.mkdir(parents=True)
    shutil.copy(checkout / "tests/conftest.py", folder)

    def run_file(text, *arguments, **options):
        (folder / "test_it.py").write_text(text)
        command = [sys.executable, "-m", "pytest", "-qrs", *arguments]
        return run(*command, cwd=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, **options).stdout

    return run_file


@pytest.mark.parametrize("skip", SKIPS)
def test_a_skip_fails_in_ci(run_test, skip):
    assert "A skip is a failure" in run_test(SKIPS[skip], CI="true", succeeds=False)


def test_a_missing_program_is_a_skip_elsewhere(run_test):
    assert "needs no-such-program" in run_test(SKIPS["in a test"], CI=None)


def test_absent_shared_data_is_a_skip_even_in_ci(run_test):
    assert "1 skipped" in run_test("def test_it(shared_data): pass", CI="true")


@pytest.mark.parametrize(
    ("asked", "expected"), [("", ["plain"]), ("long", ["long"]), ("web", ["web", "both"])]
)
def test_long_and_web_tests_run_only_on_request(run_test, asked, expected):
    text = """from pytest import mark
def test_plain(): pass
@mark.long
def test_long(): pass
@mark.web
def test_web(): pass
@mark.long
@mark.web
def test_both(): pass
"""
    listed = run_test(text, "--collect-only", "--disable-warnings", "-m", asked)
    assert re.findall(r"::test_(\w+)", listed) == expected
