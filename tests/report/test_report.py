"""The page in a real browser."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

import networkx as nx
import pytest
from playwright.sync_api import expect, sync_playwright
from plotly.graph_objects import Figure

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

AWKWARD = ["</script><b>x", "<!--<script>", '<a href="x">&amp; "y"</a>', "{{ 7 * 7 }} %{x} $a$", "Łódź  two spaces"]


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a result's report offline. Afterwards the console must be empty, and nothing may have been requested."""

    @contextmanager
    def opened(scales, **options):
        scales.report(path := tmp_path / "report.html", **options)
        with browser.new_context(offline=True, viewport={"width": 1400, "height": 1000}) as context:
            page, heard, requests = context.new_page(), [], []
            page.on("console", lambda message: heard.append(message.text))
            page.on("pageerror", lambda error: heard.append(error))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(path.as_uri())
            expect(page.locator(".chart:not(:has(.main-svg))")).to_have_count(0)
            for figure in json.loads(page.locator("#figures").text_content()).values():
                Figure(figure)  # which refuses what Plotly does not know
            yield page
            assert heard == []
            assert requests == [path.as_uri()]

    return opened


def click(page, mark):
    """With the mouse, as Plotly listens on a layer above its marks."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


def members(page):
    return page.locator("#details .inline button")


def test_a_click_on_a_bar_opens_its_members_and_attributes(opened, benchmark_scales):
    scales = benchmark_scales.with_attributes(
        {"floor": [node // 40 for node in benchmark_scales.nodes]}, only=["floor"]
    )
    with opened(scales) as page:
        click(page, page.locator("#flows .trace.bars").nth(1).locator(".point").first)
        expect(members(page)).to_have_count(40)
        shown = set(map(int, members(page).all_inner_texts()))
        assert shown in scales[1]
        expect(page.locator("#details")).to_contain_text(f"floor: {min(shown) // 40} (100%)")
        click(page, page.locator("#flows .annotation-text", has_text="s2.3: "))
        page.get_by_role("button", name="60 more").click()
        assert set(map(int, members(page).all_inner_texts())) == scales[2][3]


def test_a_search_shows_a_nodes_community_at_every_scale(opened, benchmark_scales):
    with opened(benchmark_scales) as page:
        page.fill("#search", "63")
        expect(page.locator("#details h3")).to_have_text("63")
        for index, scale in enumerate(benchmark_scales):
            community = scale.membership[benchmark_scales.nodes.index(63)]
            expect(page.locator("#details")).to_contain_text(f"s{index}.{community}: {scale.names[community]}")
        page.get_by_role("button", name="639", exact=True).click()
        expect(page.locator("#details h3")).to_have_text("639")
        page.fill("#search", "nobody")
        expect(page.locator("#details")).to_contain_text("No node matches")


def test_names_show_as_typed(opened):
    graph = nx.relabel_nodes(nx.ring_of_cliques(5, 6), {6 * place: name for place, name in enumerate(AWKWARD)})
    nx.set_node_attributes(graph, {name: name for name in AWKWARD}, AWKWARD[0])
    with opened(nxm.multiscale_partitions(graph, seed=0), title=AWKWARD[0]) as page:
        expect(page.locator("h1")).to_have_text(AWKWARD[0])
        for chart in "flows", "network", "persistence":
            drawn = "\n".join(page.locator(f"#{chart} text").all_text_contents())
            assert all(" ".join(name.split()) in drawn for name in AWKWARD)
        for name in AWKWARD:
            page.fill("#search", name.upper())
            assert page.locator("#details h3").inner_text() == name
            expect(page.locator("#details")).to_contain_text(f"{AWKWARD[0]}: {name}")
        page.fill("#search", "lodz")
        expect(page.locator("#details h3")).to_have_text(AWKWARD[-1])
        expect(page.locator("b, a")).to_have_count(0)


def test_the_verdict_the_scales_and_the_methods(opened, novel):
    scales = novel[1]
    with opened(scales) as page:
        expect(page.locator("#verdict")).to_contain_text(
            f"77 nodes and 254 edges divides best into {len(scales.best)} "
        )
        expect(page.locator("table").first.locator("tbody tr")).to_have_count(len(scales))
        for fact in nxm.__version__, "seed was 0", "igraph's Louvain", "NumPy":
            expect(page.locator("#methods")).to_contain_text(fact)
        expect(page.locator("ol")).to_contain_text("Lambiotte")
        assert eval(page.locator("code").inner_text(), {"nx_multiscale": nxm, "G": novel[0]}) == scales


def signed():
    graph = nx.barbell_graph(5, 0)
    graph.add_edge(0, 9, weight=-1)
    return graph


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        (nx.Graph(), {}, "no edges"),
        (nx.empty_graph(3), {}, "no edges"),
        (nx.gnm_random_graph(60, 300, seed=0, directed=True), {}, "better than chance"),
        (nx.grid_2d_graph(15, 15), {"n_communities": 7}, "continuum"),
        (signed(), {"quality": "signed"}, "2 communities"),
        (nx.barbell_graph(5, 0), {"quality": nxm.Stability(), "significance": 3}, "2 communities"),
        (nx.davis_southern_women_graph(), {"quality": "bipartite"}, "32 nodes"),
        (nx.ring_of_cliques(1600, 4), {"optimizer": "numba"}, "6,400 nodes"),
    ],
    ids=["empty", "no edges", "noise", "continuum", "signed", "stability", "two-mode", "many communities"],
)
def test_every_result_has_a_page_that_works(opened, graph, options, words):
    scales = nxm.multiscale_partitions(graph, seed=0, **options)
    with opened(scales) as page:
        expect(page.locator("#verdict")).to_contain_text(words)
        expect(page.get_by_text("What to try next")).to_have_count(0 if scales or scales.requested else 1)
        page.fill("#search", "1")
        for place in range(page.locator("#partition option").count()):
            page.select_option("#partition", index=place)


def test_a_result_of_the_first_release_has_a_page(opened, request):
    with opened(nxm.load(request.path.parents[1] / "results" / "saved" / "version-1-two-scales.npz")) as page:
        expect(page.locator("#methods")).to_contain_text("holds no versions")
        expect(page.locator("#details")).not_to_contain_text("nan")


def test_an_attribute_that_was_dropped_is_not_in_the_file(novel, tmp_path):
    scales = novel[1].with_attributes({"diagnosis": ["Zq-secret"] * 77})
    scales.with_attributes(only=[]).report(tmp_path / "a.html")
    assert b"Zq-secret" not in (tmp_path / "a.html").read_bytes()


def test_it_needs_no_matplotlib_and_names_what_it_lacks(tmp_path):
    def run(absent):
        program = (
            f"import sys; sys.modules[{absent!r}] = None; from _nx_multiscale.command import main; sys.exit(main())"
        )
        arguments = "--example", "les-miserables", "--report", tmp_path / "a.html"
        return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)

    refused = run("plotly")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "pip install plotly" in refused.stderr
    assert run("matplotlib").returncode == 0
