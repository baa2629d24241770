"""In a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

START = "import networkx as nx, nx_multiscale as nxm; G = nx.ring_of_cliques(4, 6)"
FIGURES = [
    "scales.plot()",
    "nxm.plot_overview(scales)",
    "nxm.plot_flows(scales)",
    "figure = scales.plot()",
    "scales.plot();",
    "display(scales.plot())",
    "import matplotlib.pyplot as plt; scales.plot(); plt.show()",
]
SCAN = "scales = nxm.multiscale_partitions(G, seed=0, significance=3, progress=True)"


def run(*sources):
    """The outputs of each cell, and the messages that the kernel sent to widgets."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    sent = []

    class Client(NotebookClient):
        def handle_comm_msg(self, outs, msg, cell_index):
            sent.append(msg)

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("MPLBACKEND", raising=False)
        patch.setenv("TQDM_MININTERVAL", "0")
        Client(notebook, timeout=200).execute()
    return [cell.outputs for cell in notebook.cells], sent


@pytest.fixture(scope="module")
def notebook():
    return run(START, SCAN, *FIGURES)


@pytest.mark.parametrize("source", FIGURES)
def test_a_figure_is_shown_once(notebook, source):
    outputs = notebook[0][2 + FIGURES.index(source)]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1


def test_the_bar_is_a_widget_that_only_advances_and_then_closes(notebook):
    (shown,), sent = notebook[0][1], notebook[1]
    assert "application/vnd.jupyter.widget-view+json" in shown["data"]
    states = [message["content"].get("data", {}).get("state", {}) for message in sent]
    values = [state["value"] for state in states if isinstance(state.get("value"), float)]
    assert len(values) > 10
    assert values == sorted(values)
    assert values[-1] <= 1
    assert not any(state.get("bar_style") == "danger" for state in states)


def test_without_widgets_the_bar_is_text_and_there_is_no_warning():
    outputs, _ = run("import sys; sys.modules['ipywidgets'] = None", START, SCAN)
    text = "".join(output.text for cell in outputs for output in cell)
    assert "Optimising" in text
    assert "Warning" not in text
