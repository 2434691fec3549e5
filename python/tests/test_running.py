"""Progress, other threads, and Ctrl-C."""

import _thread
import signal
import threading

import pytest

import kansosen

GAME = "position startpos moves 7g7f 3c3d 2g2f 8c8d"
# Each would run for hours, so a test that returns has stopped it.
ENDLESS = {
    "review": lambda _: kansosen.review(GAME, nodes=10**12),
    "explain": lambda _: kansosen.explain(GAME, nodes=10**12),
    "predict": lambda _: kansosen.predict(GAME, informed=True, nodes=10**12),
    "ayo": lambda folder: kansosen.ayo.analyse(
        "startpos", nodes=10**12, tables=folder, table_seeds=2
    ),
}


@pytest.mark.parametrize("job", ENDLESS)
def test_another_thread_runs_during_a_job_and_ctrl_c_ends_it(job, tmp_path):
    # A process that a script starts in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is Python code, so it can fire only if the job has released the GIL.
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[job](tmp_path)
    assert len(kansosen.review(GAME, nodes=100)[0]["moves"]) == 4


def test_progress_counts_the_games_and_their_steps():
    heard = []
    kansosen.review([GAME, GAME], nodes=100, progress=heard.append)
    assert heard == sorted(heard)
    assert heard[0] == (1, 2, 0, 5)
    assert heard[-1].game == 2 and heard[-1].done == heard[-1].total


def test_an_exception_in_the_listener_ends_the_job():
    with pytest.raises(ZeroDivisionError):
        kansosen.review(GAME, nodes=10**12, progress=lambda _: 1 / 0)
