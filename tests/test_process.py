"""The process belongs to the user: its warning filters and thread pools are as they were."""

import threading
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info, threadpool_limits

from streamclust.core.messages import held_notes, note
from streamclust.core.parallel import thread_map, threads


def test_overlapping_calls_give_the_thread_pools_back():
    both_inside, first_has_left = threading.Barrier(2), threading.Event()

    def sizes():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def second():
        with threads(1):
            both_inside.wait(60)
            first_has_left.wait(60)

    with threadpool_limits(2), ThreadPoolExecutor(1) as pool:
        with threads(1):
            meanwhile = pool.submit(second)
            both_inside.wait(60)
            assert 1 in sizes()
        first_has_left.set()
        meanwhile.result()
        assert sizes() == {2}


def test_notes_follow_the_work_onto_its_threads():
    both_started = threading.Barrier(2)
    with held_notes() as notes, threads(2):
        thread_map(lambda name: (both_started.wait(60), note(name)), ["one", "other"])
    assert sorted(notes) == ["one", "other"]
