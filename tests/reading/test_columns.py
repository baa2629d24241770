"""Times, ids and layers are neither nodes nor weights, and the first advice gives the right graph."""

from collections import Counter

import numpy as np
import pytest

from nx_multiscale.reading import GraphFileError, GraphFileWarning, read_file, read_graph

# How each kind of file writes a row, and whether it holds the weight.
SHAPES = {
    "seconds first": ("{seconds} {u} {v}", False),
    "seconds first, and classes": ("{seconds}\t{u}\t{v}\tA{u_class}\tA{v_class}", False),
    "seconds first, and numbered classes": ("{seconds} {u} {v} {u_class} {v_class}", False),
    "seconds last": ("{u},{v},{seconds}", False),
    "unix time first": ("{unix} {u} {v}", False),
    "unix time last": ("{u} {v} {unix}", False),
    "date first": ("2020-01-{day:02},{u},{v}", False),
    "steps last": ("{u} {v} {day}", False),
    "row number first": ("{row},{u},{v}", False),
    "row number first, weight": ("{row},{u},{v},{w}", True),
    "row number last": ("{u} {v} {row}", False),
    "layer first": ("{layer} {u} {v} {w}", True),
    "weight": ("{u} {v} {w}", True),
    "weight, then time": ("{u} {v} {w} {seconds}", True),
    "time, then weight": ("{u} {v} {unix} {w}", True),
}


def follow_advice(path, **options):
    try:
        return read_file(path, **options)
    except GraphFileError as error:
        return read_file(path, **options, **error.remedies[0])


@pytest.mark.parametrize("prefix", ["", "p"])
@pytest.mark.parametrize(("n_rows", "n_nodes"), [(60, 12), (1000, 40)])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_ends_and_weights_are_found(saved, shape, n_rows, n_nodes, prefix):
    rng, (form, is_weighted), expected, lines = np.random.default_rng(0), SHAPES[shape], Counter(), []
    for row in range(n_rows):
        (u, v), w, day = sorted(rng.choice(n_nodes, 2, replace=False) + 1), rng.integers(1, 5), 1 + 20 * row // n_rows
        times = {"seconds": 140 + 20 * (row // 3), "unix": 1_300_000_000 + 60 * row, "day": day}
        labels = {"row": row, "layer": 1 + 2 * row // n_rows, "u_class": u % 3, "v_class": v % 3}
        lines.append(form.format(u=f"{prefix}{u}", v=f"{prefix}{v}", w=w, **times, **labels))
        expected[frozenset([f"{prefix}{u}", f"{prefix}{v}"])] += w if is_weighted else 1
    graph = follow_advice(saved("\n".join(lines))).to_networkx()
    assert {frozenset(ends): weight for *ends, weight in graph.edges(data="weight")} == expected


def test_one_error_asks_for_all_and_shows_the_rows(saved):
    path = saved("".join(f"x {n} {(n + 1) % 9} 0.5 7\n" for n in range(9)))
    with pytest.raises(
        GraphFileError, match=r"begin 0 - 1, 1 - 2, 2 - 3\. Pass columns=\(2, 3\), weight=None or"
    ) as caught:
        read_file(path)
    assert [read_file(path, **remedy).n_edges for remedy in caught.value.remedies] == [9] * len(caught.value.remedies)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("user,item\n1,1\n1,2\n2,1\n", "item 1-user 1 item 1-user 2 item 2-user 1"),
        ("1 1 5\n1 2 3\n", "left 1-right 1:5 left 1-right 2:3"),
        ("from,to\nAnn,chess\nBo,chess\n", "Ann-chess Bo-chess"),
        (",1,2\n1,1,0\n2,1,1\n", "column 1-row 1 column 1-row 2 column 2-row 2"),
    ],
)
def test_two_kinds_of_node_on_request(edges, content, expected):
    assert edges(content, two_mode=True) == expected


def test_the_kind_of_each_node_is_kept_as_networkx_does(saved):
    path = saved("user,item\n1,1\n1,2\n")
    assert dict(read_graph(path, two_mode=True).nodes(data="bipartite")) == {"user 1": 0, "item 1": 1, "item 2": 1}
    with pytest.warns(GraphFileWarning, match="two-mode"):
        read_graph(path)
