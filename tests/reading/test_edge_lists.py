import bz2
import gzip
import lzma
import pickle
import tracemalloc
import unicodedata

import networkx as nx
import pytest

from nx_multiscale.reading import GraphFileError, GraphFileWarning, content, read_file, read_graph

CSV = "Source,Target,Weight\nZoë,Jo Ann,1.5\nJo Ann,007,2\n007,NAN,3\n"
EDGES = "007-Jo Ann:2 007-NAN:3 Jo Ann-Zoë:1.5"
SAVED_AS = {
    "plain": CSV,
    "semicolons": CSV.replace(",", ";").replace(".", ","),
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "spaces": CSV.replace("Jo Ann", '"Jo Ann"').replace(",", "  "),
    "padded": CSV.replace(",", " , "),
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")},
    "decomposed": unicodedata.normalize("NFD", CSV),
    "windows": CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "blank rows": "\n" + CSV.replace("\n", "\n\n,,\n  \n"),
    "title": "Who knows whom\n\n" + CSV,
    "padded title": "Who knows whom,,\nSaved,2020,\n,,\n" + CSV,
    "separator line": "sep=;\n" + CSV.replace(",", ";"),
    "comments": "# one, two\n%three\n" + CSV.replace("2\n", "2\n# four\n"),
    "upper case": CSV.replace("Source,Target,Weight", "SOURCE,TARGET,WEIGHT"),
    "other names": CSV.replace("Source,Target", "who,whom"),
    "commented header": "# " + CSV,
    "header after a mark": "#" + CSV,
    "no header": CSV.partition("\n")[2],
    "trailing separator": CSV.replace("\n", ",\n"),
    "reordered": "weight,year,to,from\n1.5,1999,Jo Ann,Zoë\n2,1999,007,Jo Ann\n3,2000,NAN,007\n",
    "write.csv": '"","a","b","weight"\n"1","Zoë","Jo Ann",1.5\n"2","Jo Ann","007",2\n"3","007","NAN",3\n',
    "write.table": '"a" "b" "weight"\n"1" "Zoë" "Jo Ann" 1.5\n"2" "Jo Ann" "007" 2\n"3" "007" "NAN" 3\n',
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_one_list_saved_in_many_ways(edges, way):
    assert edges(SAVED_AS[way]) == EDGES


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed(edges, suffix, module):
    packed = module.compress(CSV.encode())
    assert edges(packed, f"graph.csv.{suffix}") == EDGES
    with pytest.raises(GraphFileError, match="cut off"):
        edges(packed[:-12], f"graph.csv.{suffix}")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a b", "a-b"),
        ("a b\nc d\n", "a-b c-d"),
        ("7 007\n7.0 7\n", "007-7 7-7.0"),
        ("NA,null\nnull,nan\n", "NA-null nan-null"),
        ("Lee, A\tKim, B\nKim, B\tRoy, C\n", "Kim, B-Lee, A Kim, B-Roy, C"),
        ('"a;b",c\nc,"d;e"\n', "a;b-c c-d;e"),
        ("1 2\t5\n2 3\t4\n", "1-2:5 2-3:4"),
        ("a b 1,5\nb c 2\n", "a-b:1.5 b-c:2"),
        ("1 2 # first\n#3 4\n2 3\n", "1-2 2-3"),
        ("#a,#b\n#b,#c\n", "#a-#b #b-#c"),
        ("0,1\na,b\nb,c\n", "a-b b-c"),
        (",0,1\n0,5,6\n1,6,7\n2,7,8\n", "5-6 6-7 7-8"),
        ("u v\n1 2\n2 3\n", "1-2 2-3"),
        ("gene1,gene2\na,b\nb,c\n", "a-b b-c"),
        ("node1,node2\nnode2,node3\n", "node1-node2 node2-node3"),
        ("Friends at the club\n1 2\n2 3\n", "1-2 2-3"),
        ("Friends\na,b\nb,c\n", "a-b b-c"),
        ("1,2,-5,1407470400\n2,3,4,1407470401\n", "1-2:-5 2-3:4"),
        ("1 2 1\n2 3 1\n1 3 1\n", "1-2 1-3 2-3"),
        ("from,to,year\na,b,1999\n", "a-b"),
        ("from,to,value\na,b,3\n", "a-b:3"),
        ('from,to,weight\na,b,"1,234.5"\n', "a-b:1234.5"),
        ("from;to;weight\na;b;1.234,5\nb;c;0,125\n", "a-b:1234.5 b-c:0.125"),
        ('from,to,note\na,b,"x\n# y\n% z"\nb,c,"\n#"\nc,d,\n', "a-b b-c c-d"),
        ("a\x01,b\nb,c\n", "a\x01-b b-c"),
        (":TYPE,:START_ID,:END_ID\nknows,a,b\n", "a-b"),
        ("#node1\tnode2\tfusion\tcombined_score\na\tb\t0.1\t0.5\n", "a-b:0.5"),
        ("no,A,B,paper_id\n7,1,2,99\n8,2,3,99\n", "1-2 2-3"),
        ("t,i,j\n20,1,2\n40,1,2\n", "1-2:2"),
        ("a b\na b\nb c\n", "a-b:2 b-c"),
        ("a b 2\nb a 2\na a 3\n", "a-a:3 a-b:2"),
        ("a b 2\nb a 3\n", "a>b:2 b>a:3"),
        ("a b\nb a\nb c\n", "a>b b>a b>c"),
        ("# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n", "1>2 2>3"),
        ("# Directed graph\n1\t2\n2\t1\n", "1-2"),
        ("# Undirected graph\n1\t2\n2\t1\n2\t3\n", "1-2:2 2-3"),
        ("# SRC DST TIME\n1 2 5\n2 3 6\n", "1-2 2-3"),
        ("% asym positive\n% 2 3 3\n1 2\t4 1100000000\n2 3\t1 1100000001\n", "1>2:4 2>3"),
        ("% bip unweighted\n1 1 \n1 2 \n", "left 1-right 1 left 1-right 2"),
        ("Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,2\n", "a>b:2"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"),
        ('"SUID","interaction","name","weight"\n"7","pp","a (pp) b","2"\n', "a-b:2"),
    ],
)
def test_read_with_defaults(edges, content, expected):
    assert edges(content) == expected


@pytest.mark.parametrize(
    ("content", "line", "option", "value", "expected"),
    [
        ("1 2 1082040961\n2 3 1082155839\n", 1, "weight", None, "1-2 2-3"),
        ("\nfrom,to,km\na,b,3\n", 3, "weight", "km", "a-b:3"),
        ("a b 2 3\nb c 4 5\n", 1, "weight", 4, "a-b:3 b-c:5"),
        ("# note\na b 2\n\nb c\n", 4, "weight", None, "a-b b-c"),
        ("a,b,NA\nb,c,2\nc,d,3\n", 1, "weight", None, "a-b b-c c-d"),
        ('from,to,note,weight\na,b,"x\ny",1\nb,c,,inf\n', 4, "weight", None, "a-b b-c"),
        ("from;to;weight\na;b;2\nb;c;1,234\n", 3, "decimal", ",", "a-b:2 b-c:1.234"),
        ("hero,comic\na,b\na,c\n", 1, "header", True, "a-b a-c"),
        ("x,y\na,b\na,c\n", 1, "header", False, "a-b a-c x-y"),
        ("a,b\n#c,a\nb,d\n", 2, "comments", False, "#c-a a-b b-d"),
        ("a b 3\nb c\n", 2, "weight", 3, "a-b:3 b-c"),
        ("3 4\n1 2\n2 3\n1 3\n3 3\n", 1, "header", True, "1-2 1-3 2-3 3-3"),
        ("1 2 3 4\n2 3 4\n3 4\n", 1, "format", "adjlist", "1-2 1-3 1-4 2-3 2-4 3-4"),
        ("a pp b\nb pp c\nc pp a\n", 1, "columns", (1, 3), "a-b a-c b-c"),
    ],
)
def test_the_message_names_the_option_that_settles_it(edges, content, line, option, value, expected):
    with pytest.raises(GraphFileError, match=f"graph.txt, line {line}: ") as caught:
        edges(content)
    assert f"{option}={value!r}" in str(caught.value)
    assert edges(content, **{option: value}) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no edges"),
        ("source,target\n", "header but no edges"),
        ("a\nb\n", "line 1: there is one column"),
        ("target,weight\na,1\n", "line 1: an edge needs two columns of nodes"),
        ("a,b\nb,\n", "line 2: the target is missing"),
        (CSV + "Total,,6.5\n", "line 5: the target is missing"),
        (CSV + CSV, "line 5: the header comes a second time"),
        (CSV + "a,b,1,5\n", "line 5: the row has more cells"),
        ("Rome Paris\nNew York Rome\nParis Oslo\n", "line 2: the row has more cells"),
        ("# c\n" + "1 2\n" * 300 + "1 2 x\n", "line 302: the row has more cells"),
        ('a,b,"x\nb,c,y\nc,a,"z\n', "line 1: a quotation mark is never closed"),
        ("Id,Label\na,Ann\nb,Bo\n", "lists nodes"),
        ('a,b\nb,"c\nc,d\n', "line 2: a quotation mark is never closed"),
        ('a,b\nb,"c\nc,d"\n', "line 2: the target runs over several lines"),
        ("1,2\n" * 9000 + "1," * 9000 + "1\n", "9,001 cells"),
        ("1," * 30_000, "the limit is 25,000"),
        ('{"nodes": [], "links": []}', "no nodes"),
        (b"PK\x03\x04" + bytes(range(256)), "cut off"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_broken_files(edges, content, message):
    with pytest.raises(GraphFileError, match=message):
        edges(content)


def test_messages_for_the_command_line(edges):
    with pytest.raises(ValueError, match=r"Pass weight='km h' or weight=None\.") as caught:
        edges("from,to,km h\na,b,3\n")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).endswith("Pass weight='km h' or weight=None.")
    assert edges("from,to,km h\na,b,3\n", weight="none") == "a-b"
    assert edges("from,to,km h\na,b,3\n", weight="3") == "a-b:3"


@pytest.mark.parametrize(
    "options",
    [
        {"format": "dot"},
        {"decimal": ";"},
        {"columns": "ab"},
        {"weight": 9},
        {"separator": ""},
        {"encoding": "?"},
    ],
)
def test_bad_options(edges, options):
    with pytest.raises(GraphFileError, match=next(iter(options))):
        edges(CSV, **options)


def test_direction_on_request(edges):
    assert edges("b a\nb c\n", directed=True) == "b>a b>c"
    assert edges("a b 2\nb a 3\n", directed=False) == "a-b:5"
    assert edges("a b 2\nb a 2\n", directed=True) == "a>b:2 b>a:2"
    assert edges("% sym unweighted\n1 2\n", directed=True) == "1>2 2>1"


def test_encodings(edges):
    assert edges("Юля,Ян\n".encode("cp1251"), encoding="cp1251") == "Юля-Ян"
    assert "b-é" in edges(("a,b\n" * 100_000 + "é,b\n").encode("cp1252"))


def test_assumptions_are_said_aloud(saved):
    with pytest.warns(GraphFileWarning, match="column 3 taken to be the weight"):
        graph = read_graph(saved("b a 2\nb a 1\n"))
    assert "7 and 7.0 taken to be different" in read_file(saved("7 8\n8 7.0\n")).summary()
    assert list(graph) == ["b", "a"]
    assert "1 repeated edge added" in graph.graph["summary"]


def test_size_limit(saved, monkeypatch):
    monkeypatch.setattr(content, "MAX_BYTES", 1000)
    for path in saved("1 2\n" * 300), saved(gzip.compress(b"1 2\n" * 300), "graph.gz"):
        with pytest.raises(GraphFileError, match="limit"):
            read_file(path)


@pytest.mark.parametrize(
    "write",
    [
        nx.write_edgelist,
        nx.write_weighted_edgelist,
        lambda graph, path: nx.write_edgelist(graph, path, delimiter=","),
        lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
    ],
)
@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.les_miserables_graph()])
def test_lists_that_libraries_write(tmp_path, write, graph):
    write(graph, tmp_path / "graph")
    read = read_file(tmp_path / "graph").to_networkx()
    assert nx.utils.edges_equal(read.edges(data=True), nx.relabel_nodes(graph, str).edges(data=True))


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", None), ("utf-8-sig", None), ("utf-16", "utf-16"), ("cp1252", "1252")]
)
def test_any_encoding_but_utf_8_is_named(saved, encoding, name):
    summary = read_file(saved(CSV.encode(encoding))).summary().lower()
    assert name in summary if name else "text read as" not in summary
    assert "text read as" not in read_file(saved("from,to\nAsh,Birch\n")).summary()


@pytest.mark.parametrize("n_edges", [3, 300])
def test_every_row_is_accounted_for(saved, n_edges):
    rows = "".join(f"{n},{n + 1}\n" for n in range(n_edges))
    summary = read_file(saved(f"A title\n# one\nfrom,to\n{rows}\n,\n# two\n0,1\n")).summary()
    for part in f"{n_edges} edges", "1 line above", "2 comments skipped", "2 empty rows skipped", "1 repeated edge":
        assert part in summary


def test_a_small_file_takes_little_memory(saved):
    tracemalloc.start()
    read_file(saved(gzip.compress(CSV.encode()), "graph.gz"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < content.MAX_BYTES / 10


def test_other_columns_are_edge_attributes_on_request(saved):
    file = read_file(saved("from,to,km,weight,road\nb,c,5,9,\na,b,2,8,A1\nb,a,3,7,B2\n"), weight="km", directed=False)
    assert nx.to_dict_of_dicts(file.to_networkx(edge_attributes=True))["b"] == {
        "a": {"weight": 5, "unused weight": 8, "road": "A1"},
        "c": {"weight": 5, "unused weight": 9},
    }
