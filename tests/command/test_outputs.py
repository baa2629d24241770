"""The command loses nothing: no input, no protected file, no attribute and no scan."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import networkx as nx
import psutil
import pytest

import nx_multiscale as nxm
from _nx_multiscale.command import main

COMMAND = [sys.executable, "-m", "_nx_multiscale.command"]
ROWS = "from,to,kind,start\n" + "".join(f"é{u},é{v},road,{u + v}\n" for u, v in nx.barbell_graph(5, 0).edges)
READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("in.csv").write_text(ROWS, encoding="utf-8")


@pytest.mark.parametrize(
    ("given", "output"), [("~/in.csv", "in.csv"), ("in.csv", "~/in.csv"), ("in.csv", "hard"), ("in.csv", "soft")]
)
def test_the_input_is_safe_under_any_name(given, output, capsys):
    os.link("in.csv", "hard")
    os.symlink("in.csv", "soft")
    assert main([given, "--csv", output]) == 1
    assert "would overwrite the input" in capsys.readouterr().err
    assert Path("in.csv").read_text(encoding="utf-8") == ROWS


def test_a_protected_file_is_left_alone(capsys):
    (path := Path("kept")).write_text("mine")
    path.chmod(0o444)
    assert main(["in.csv", "--csv", "kept"]) == 1
    assert capsys.readouterr() == (
        "",
        "nx-multiscale: kept: the file is write-protected; choose another name, or lift that\n",
    )
    with pytest.raises(PermissionError, match="kept"):
        nxm.multiscale_partitions(nx.path_graph(3)).save(path)
    assert path.read_text() == "mine"


def test_a_folder_that_takes_no_file_is_found_before_the_scan(monkeypatch, capsys):
    def refuse(**_):
        raise OSError(errno.EROFS, "Read-only file system", "draft")

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert main(["in.csv", "--save", "a.npz"]) == 1
    assert capsys.readouterr() == ("", "nx-multiscale: a.npz: Read-only file system\n")


def test_a_failed_write_loses_neither_the_table_nor_the_other_files(monkeypatch, capsys):
    def disk_full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numpy.savez_compressed", disk_full)
    assert main(["in.csv", "--save", "a.npz", "--csv", "a.csv"]) == 1
    shown, error = capsys.readouterr()
    assert "1 scale" in shown
    assert "--seed" in shown
    assert error == "nx-multiscale: a.npz: No space left on device\n"
    assert sorted(os.listdir()) == ["a.csv", "in.csv"]


@pytest.mark.parametrize("suffix", READERS)
def test_the_graph_keeps_its_edge_attributes_and_is_valid_xml(suffix):
    Path("in.csv").write_text(ROWS.replace("é0", "é\x01").replace("road", "ro\x0bad"), encoding="utf-8")
    assert main(["in.csv", "--graph", f"a.{suffix}"]) == 0
    edge = READERS[suffix](f"a.{suffix}")["é\\x01"]["é4"]
    assert (edge["kind"], edge["start" if suffix == "graphml" else "start_2"]) == ("ro\\x0bad", 4)


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("write", [nx.write_gexf, nx.write_gml])
def test_the_graph_keeps_its_node_attributes(write, suffix, capsys):
    graph = nx.relabel_nodes(nx.barbell_graph(5, 0), "n-{}".format)
    nx.set_node_attributes(graph, "mine", "community")
    graph.nodes["n-0"]["viz"] = {"position": {"x": 1.5, "y": 2.0, "z": 0.0}}
    write(graph, "in.txt")
    assert main(["in.txt", "--communities", "2", "--graph", f"a.{suffix}"]) == 0
    assert "'community_2'" in capsys.readouterr().err
    nodes = READERS[suffix](f"a.{suffix}").nodes
    assert [(data["community"], data["community_2"]) for data in nodes.values()] == [
        ("mine", n // 5) for n in range(10)
    ]
    assert "1.5" in str(nodes["n-0"])


def test_advice_is_spelt_as_flags_that_can_be_pasted(capsys):
    Path("in.csv").write_text("".join(f"x {n} {(n + 1) % 9} 0.5 7\n" for n in range(9)))
    assert main(["in.csv"]) == 1
    advice = capsys.readouterr().err.partition(" Pass ")[2].split(" or ")[0]
    assert advice == "--columns 2 3 --weight none"
    assert main(["in.csv", *advice.split(), "--two-mode"]) == 0
    assert "18 nodes, 9 edges" in capsys.readouterr().out


def test_a_console_that_cannot_show_a_name():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "in.csv", "--communities", "2"], capture_output=True, env=environment, check=True)
    assert b"\\xe90, \\xe91" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("number", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_worker_outlives_the_command(number, status):
    arguments = "--example", "--jobs", "2", "--significance", "10000"
    process = psutil.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        workers = []
        while len(workers) < 2 or min(sum(worker.cpu_times()[:2]) for worker in workers) < 2:  # until both are at work
            time.sleep(0.1)
            workers = [child for child in process.children() if "LokyProcess" in " ".join(child.cmdline())]
        process.send_signal(getattr(signal, number))
        assert process.wait(60) == status
        while any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in workers):
            time.sleep(0.1)
    finally:
        for child in (*workers, process):
            if child.is_running():
                child.kill()
