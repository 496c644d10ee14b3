"""A Table in JupyterLab in Firefox. Playwright drives only its own build, so selenium does."""

import json
from importlib.util import find_spec

import pytest

pytestmark = pytest.mark.web

CODE = """import designlab as dl
dl.Table(dl.games.bomb_drop(), players={"Black": "greedy"}, seed=1)"""
# geckodriver turns off updates and most reporting. With no DNS, the rest finds no host.
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "app.normandy.enabled": False,
    "dom.push.connection.enabled": False,
}
READY = """const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
return kernel?.connectionStatus === "connected" && kernel.status === "idle";"""


@pytest.fixture
def firefox(require, require_program, monkeypatch):
    require(find_spec("selenium"), "selenium")
    from selenium import webdriver

    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox", "firefox-esr")
    options.add_argument("-headless")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(require_program("geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        browser.set_window_size(1280, 900)
        yield browser


def test_a_table_draws_and_plays_against_a_bot(firefox, lab_url, tmp_path):
    from selenium.webdriver import ActionChains
    from selenium.webdriver.support.wait import WebDriverWait

    def find(selector):
        return wait(lambda _: firefox.find_element("css selector", f".dl{selector}"), selector)

    notebook = json.loads((tmp_path / "test.ipynb").read_text())
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"] = [cell | {"source": CODE}]
    (tmp_path / "test.ipynb").write_text(json.dumps(notebook))
    wait = WebDriverWait(firefox, 90).until
    firefox.get(lab_url)
    wait(lambda _: firefox.execute_script(READY))
    firefox.execute_script("jupyterapp.shell.collapseLeft()")
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")

    assert "7/31" in find(' [data-row="Black loses a piece"]').text
    board = [find(f' [data-square="{name}"]').rect for name in ("a8", "h1")]
    across, down = (board[1][axis] - board[0][axis] for axis in "xy")
    assert across == pytest.approx(down, abs=2)
    assert across > 250
    find(" .dl-turn button").click()
    find('[data-step="1"][data-busy="false"]')
    origin, target = find(' [data-square="e2"]'), find(' [data-square="e4"]')
    ActionChains(firefox).drag_and_drop(origin, target).perform()
    find(' [aria-label="e4, White pawn"]')
    find('[data-step="4"]')  # the bot's roll and move
