import os
import signal
import subprocess
import sys
import threading
import time

import joblib
import networkx as nx
import psutil
import pytest
from distributed import Client, LocalCluster

import nx_multiscale as nxm
from nx_multiscale.scan.workers import Workers

GRAPH = nx.powerlaw_cluster_graph(500, 3, 0.7, seed=0)


def answer(**options):
    scales = nxm.multiscale_partitions(GRAPH, seed=0, **options)
    return [one.membership.tolist() for one in (*scales, *scales.envelope)], str(scales)


@pytest.mark.parametrize("options", [{}, {"optimizer": "numba"}, {"quality": "stability", "time": (1, 4)}])
def test_one_seed_gives_one_answer_for_any_number_of_workers(options):
    assert answer(n_jobs=2, **options) == answer(n_jobs=1, **options)


def test_a_short_scan_starts_no_workers(monkeypatch):
    monkeypatch.setattr(joblib, "Parallel", None)
    assert len(nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)) == 1


def test_dask_gives_the_same_answer_even_if_a_worker_is_killed():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50)
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        victim, killed = next(iter(client.run(os.getpid).values())), []

        def kill_in_mid_scan():
            deadline = time.monotonic() + 60
            while cluster.scheduler.n_tasks < 25 and time.monotonic() < deadline:
                time.sleep(0.005)
            psutil.Process(victim).kill()
            killed.append(cluster.scheduler.n_tasks)

        (killer := threading.Thread(target=kill_in_mid_scan)).start()
        on_dask = answer()
        killer.join()
        assert 25 <= killed[0] < cluster.scheduler.n_tasks
    assert on_dask == answer(n_jobs=1)


def test_a_dead_local_worker_gives_a_clear_error():
    with pytest.raises(ChildProcessError, match=r"died.*n_jobs"), Workers("context", 2, False) as workers:
        workers.map(lambda *_: os._exit(1), [1, 2])


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_in_a_script_without_a_guard_leaves_no_worker(tmp_path):
    (script := tmp_path / "scan.py").write_text(
        "import nx_multiscale as nxm\n"
        "G = nxm.sales_pardo_graph(seed=0)\n"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job ignores it
        "print(len(nxm.multiscale_partitions(G, seed=0, n_jobs=2)), flush=True)\n"
        "try:\n"
        "    nxm.multiscale_partitions(G, significance=10_000, n_jobs=2)\n"
        "except KeyboardInterrupt:\n"
        "    print('stopped', flush=True)\n"
        "    input()\n"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = psutil.Popen([sys.executable, script], text=True, start_new_session=True, **pipes)
    try:
        assert process.stdout.readline() == "3\n"
        workers = [child for child in process.children() if "LokyProcess" in " ".join(child.cmdline())]
        assert len(workers) == 2
        time.sleep(1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.readline() == "stopped\n"
        assert psutil.wait_procs(workers, timeout=20)[1] == []
        assert process.communicate("\n", timeout=60)[1] == ""
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def test_a_worker_that_holds_much_memory_is_not_restarted():
    def grow(context, _):
        context.append(b"x" * 200_000_000)
        time.sleep(1.1)  # loky looks for leaks once a second
        return os.getpid()

    with Workers([b""], 2, False) as workers:
        assert len(set(workers.map(grow, range(8)))) == 2


def test_shared_memory_on_request():
    with joblib.parallel_config(require="sharedmem"):
        shared = nxm.multiscale_partitions(GRAPH, seed=0, n_jobs=2)
    assert shared.envelope == nxm.multiscale_partitions(GRAPH, seed=0, n_jobs=1).envelope
