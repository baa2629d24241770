// The side panel. Names reach the page only as text nodes, never as markup.
"use strict";
const byId = (id) => document.getElementById(id);
const { nodes, ids, attributes, partitions, main } = JSON.parse(byId("data").textContent);
const AT_FIRST = 100;

for (const partition of partitions) {
  partition.communityOf = new Int32Array(nodes.length);
  partition.members.forEach((own, community) => own.forEach((node) => (partition.communityOf[node] = community)));
}

function make(tag, children, properties) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}
const link = (children, onclick) => make("button", children, { onclick });
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const confidence = (partition, node) => (partition.confidence ? `confidence ${partition.confidence[node]}%` : "");

function show(...children) {
  byId("details").replaceChildren(make("div", children));
  byId("details").scrollTop = 0;
}

// A long list starts short, and grows tenfold at each click.
function list(items, row, properties, length = AT_FIRST) {
  const element = make("ul", items.slice(0, length).map((item) => make("li", row(item))), properties);
  const more = () => element.replaceWith(list(items, row, properties, 10 * length));
  if (items.length > length) element.append(make("li", [link([`${(items.length - length).toLocaleString("en")} more…`], more)]));
  return element;
}

function named(partition, community) {
  const swatch = make("span", [], { className: "swatch", style: `background: ${partition.colours[community]}` });
  return [swatch, `${partition.tags[community]}: ${partition.names[community]}`];
}

const communityLink = (partition, community) => link(named(partition, community), () => showCommunity(partition, community));
const nodeLink = (node) => link([nodes[node]], () => showNode(node));
const facts = (partition, community) =>
  [counted(partition.members[community].length, "node"), partition.grades?.[community]].filter(Boolean).join("; ");

function showCommunities(partition, communities = [...partition.names.keys()]) {
  byId("partition").value = partitions.indexOf(partition);
  if (communities.length === 1) return showCommunity(partition, communities[0]);
  show(list(communities, (one) => [communityLink(partition, one), make("small", [facts(partition, one)])]));
}

function showCommunity(partition, community) {
  byId("partition").value = partitions.indexOf(partition);
  const members = partition.members[community];
  const traits = partition.traits[community];
  const doubt = (node) => partition.confidence?.[node] < 100 && make("small", [confidence(partition, node)]);
  show(
    partition.names.length > 1 && link(["← All communities"], () => showCommunities(partition)),
    make("h3", named(partition, community)),
    make("p", [facts(partition, community)]),
    traits && make("h4", ["Over-represented here"]),
    traits && list(traits, (text) => [text]),
    make("h4", ["Members, the most tied first"]),
    list(members, (node) => [nodeLink(node), doubt(node)], { className: "inline" }),
  );
}

function showNode(node, others = []) {
  const known = attributes.filter(([, , codes]) => codes[node] >= 0);
  const place = (partition) => [
    make("small", [[partition.title, confidence(partition, node)].filter(Boolean).join("; ")]),
    communityLink(partition, partition.communityOf[node]),
  ];
  show(
    make("h3", [nodes[node]]),
    ids && make("p", [`id: ${ids[node]}`]),
    list(known, ([name, texts, codes]) => [`${name}: ${texts[codes[node]]}`]),
    make("h4", ["Its communities, coarsest first"]),
    list(partitions, place),
    others.length && make("h4", ["Other matches"]),
    list(others, (other) => [nodeLink(other)]),
  );
}

// Letter case and accents do not count. A whole name comes first, then one that starts so, then the rest.
const UNMARKED = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}łøđıßæœ]/gu, (letter) => UNMARKED[letter] ?? "").trim();
let keys;
function search({ target: { value } }) {
  const wanted = plain(value);
  if (!wanted) return showCommunities(partitions[main]);
  keys ??= nodes.map((name, node) => (ids ? [name, ids[node]] : [name]).map(plain));
  const found = [[], [], [], []];
  keys.forEach((own, node) => {
    if (!own.some((key) => key.includes(wanted))) return;
    found[nodes[node] === value ? 0 : own.includes(wanted) ? 1 : own[0].startsWith(wanted) ? 2 : 3].push(node);
  });
  const matches = found.flat();
  if (matches.length) showNode(matches[0], matches.slice(1));
  else show(make("p", [`No node matches “${value}”.`]));
}

function openMark([partition, ...communities]) {
  showCommunities(partitions[partition], communities);
  byId("details").scrollIntoView({ block: "nearest" });
}

byId("search").oninput = search;
byId("partition").append(...partitions.map((partition, place) => new Option(partition.title, place)));
byId("partition").onchange = (event) => showCommunities(partitions[event.target.value]);
showCommunities(partitions[main]);

const config = { responsive: true, displaylogo: false, typesetMath: false, modeBarButtons: [["toImage"]], toImageButtonOptions: { format: "svg" } };
for (const [id, { data, layout }] of Object.entries(JSON.parse(byId("figures").textContent))) {
  Plotly.newPlot(id, data, layout, config).then((chart) => {
    chart.on("plotly_click", ({ points: [point] }) => point.customdata && openMark(point.customdata));
    chart.on("plotly_clickannotation", ({ annotation }) => openMark(JSON.parse(annotation.name)));
  });
}
