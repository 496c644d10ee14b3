import asyncio
import itertools
import threading

import pytest

import designlab as dl
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.feature import Command


@pytest.fixture
def widget():
    return dl.Board(dl.games.tic_tac_toe())


def counting(limit, closed):
    try:
        yield from itertools.islice(itertools.count(1), limit)
    finally:
        closed.append(True)
    return "counted"


async def until(condition):
    while not condition():
        await asyncio.sleep(0)


def test_with_no_event_loop_it_is_done_at_once(widget):
    results = []
    work = BackgroundWork(widget._controller, counting(5, []), results.append)
    work.start()
    assert (work.status, work.progress, results) == ("done", 5, ["counted"])


@pytest.mark.parametrize("end", [lambda work, _: work.stop(), lambda _, widget: widget.close()])
def test_endless_work_shares_the_loop_until_stopped_or_closed(widget, end):
    closed, results = [], []

    async def session():
        work = BackgroundWork(widget._controller, counting(None, closed), results.append)
        work.start()
        assert work.progress is None
        await until(lambda: work.progress)
        end(work, widget)
        return work

    assert asyncio.run(session()).status == "stopped"
    assert (closed, results) == ([True], [])


def test_work_can_stop_itself(widget):
    closed = []

    def stopping():
        for count in counting(None, closed):
            if count == 3:
                work.stop()
            yield count

    work = BackgroundWork(widget._controller, stopping())
    work.start()
    assert (work.status, work.progress, closed) == ("stopped", 3, [True])


def test_a_fault_in_the_work_or_its_ending_shows_in_the_widget(widget):
    for slices, on_done in [((1 / n for n in (1, 0)), None), (counting(1, []), lambda _: 1 / 0)]:
        widget._controller.notice = None
        work = BackgroundWork(widget._controller, slices, on_done)
        work.start()
        assert work.status == "failed"
        assert "ZeroDivisionError" in widget._part_notice


def test_a_click_on_another_thread_waits_for_the_slice_and_the_widget_still_redraws():
    """As JupyterLab 4.4 sends it. Each side lingers, to give the other every chance to cut in."""
    order, in_slice, in_click, in_next_slice = [], *(threading.Event() for _ in range(3))

    class Clickable(dl.Board):
        @Command("click", anytime=True)
        def _click(self):
            order.append("click begins")
            in_click.set()
            in_next_slice.wait(0.1)
            order.append("click ends")

    def slices():
        order.append("slice begins")
        in_slice.set()
        in_click.wait(0.1)
        order.append("slice ends")
        while not in_click.is_set():
            yield
        in_next_slice.set()
        order.append("work ends")

    def click():
        in_slice.wait()
        board._controller.receive({"command": "click", "args": {}, "stamp": 0})

    board = Clickable(dl.games.tic_tac_toe())
    subshell = threading.Thread(target=click, daemon=True)
    subshell.start()
    BackgroundWork(board._controller, slices()).wait()
    subshell.join()
    assert order == ["slice begins", "slice ends", "click begins", "click ends", "work ends"]
    board.match.play("b2")
    assert '"b2"' in board._part_position
