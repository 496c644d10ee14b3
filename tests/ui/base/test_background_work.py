import asyncio
import itertools

import pytest

import designlab as dl
from designlab.ui.base.background_work import BackgroundWork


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
