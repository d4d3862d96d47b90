import _thread
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import joblib
import pytest
from pandas.testing import assert_frame_equal

import pasture

FOR_EVER = 10**15


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background jobs begin with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def interrupt(call):
    """The timer's thread can only go on if the call lets go of the GIL."""
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    timer.join()


@pytest.mark.parametrize("method", ["step", "seek", "animate"])
def test_ctrl_c_leaves_the_run_usable(run, method):
    interrupt(lambda: getattr(run, method)(FOR_EVER))
    run.step()
    unbroken = pasture.Run("wolf-sheep", seed=1)
    unbroken.seek(run.tick)
    assert_frame_equal(run.animals(), unbroken.animals())


def test_ctrl_c_stops_a_sweep():
    interrupt(lambda: pasture.sweep("wolf-sheep", ticks=FOR_EVER))


def test_ctrl_c_stops_the_command():
    words = [sys.executable, "-m", "pasture", "sweep", "--ticks", str(FOR_EVER), "--out", "study"]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            assert b"runs to do" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == -signal.SIGINT
        finally:
            process.kill()


def stepped(run):
    run.step(5)
    return run


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing_works_after_threads_were_used(method):
    large = stepped(pasture.Run("wolf-sheep", size=(999, 999), settings={"sheep.count": 200_000}))
    with multiprocessing.get_context(method).Pool(1) as pool:
        returned = pool.apply_async(stepped, [large]).get(timeout=60)
    assert returned.counts == stepped(large).counts


def threads_after_each_of_many(run):
    counts = []
    for _ in range(6):
        thread = threading.Thread(target=run.step)
        thread.start()
        thread.join()
        counts.append(len(os.listdir("/proc/self/task")))
    return counts, run.tick


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_forked_worker_has_one_pool_for_all_its_threads():
    large = pasture.Run("wolf-sheep", size=(999, 999), settings={"sheep.count": 100_000})
    with multiprocessing.get_context("fork").Pool(1) as pool:
        counts, tick = pool.apply_async(threads_after_each_of_many, [large]).get(timeout=60)
    # A thread that has been joined may not have quite ended.
    assert tick == 6 and min(counts[3:]) <= counts[0] + 1


def test_joblib_works(run):
    forks = [run.fork(seed) for seed in range(2)]
    returned = joblib.Parallel(n_jobs=2)(joblib.delayed(stepped)(fork) for fork in forks)
    assert [it.counts for it in returned] == [stepped(fork).counts for fork in forks]


OUTGROWS = """
import pathlib, resource, pasture
mice = {"count": 1000, "birth_chance": 1, "litter": 16, "speed": 0}
run = pasture.Run({"grass": "none", "species": {"mice": mice}}, seed=1)
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28,) * 2)
try:
    run.step(9)
except MemoryError:
    print(run.counts["mice"] == 1000 * 17**run.tick)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_run_that_outgrows_the_memory_raises_and_can_be_read():
    one_thread = {**os.environ, "RAYON_NUM_THREADS": "1"}
    words = [sys.executable, "-c", OUTGROWS]
    assert subprocess.check_output(words, env=one_thread, text=True, timeout=60) == "True\n"
