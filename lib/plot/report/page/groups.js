// The clusters, the segments and the classes: how many, how sure, and what sets each apart.

const CARDS_AT_FIRST = 12;

// One sentence, for the top of the page.
const clusterFinding = () =>
  groupings.cluster ? report.measures.clusters.verdict : `${capitalised(report.noClusters)}.`;

function segmentExplanation() {
  const { explanation, verdict } = report.measures.segments;
  return groupings.segment.count === report.groupings.segment.count
    ? `${explanation} ${verdict}`
    : "These are the groups that the slider beside the map has chosen. Their borders are a convenience.";
}

// A segment's title holds its name already.
const nicknameOf = (grouping, group) =>
  grouping.field === "cluster" && Boolean(group.nickname) && element("p.note", `“${group.nickname}”`);

function clusterExplanation() {
  if (!report.membership) return clusterFinding();
  const votes = report.membership.map((share, index) => ({ share, count: index + 1 }));
  const ranked = leastBy(
    votes.filter(({ share }) => share > 0),
    ({ share }) => -share,
    4,
  );
  const tally = ranked.map(({ share, count }) => `${percent(share)} found ${count}`);
  return `${report.measures.clusters.explanation} The search (HSOM) was repeated in independent experiments: ${listed(tally)}.`;
}

function selectGroup(grouping, group) {
  update({ colouring: grouping, hidden: new Set() });
  setCurrent(null);
  select(group.rows, group);
  showMap();
}

function groupCard(grouping, group) {
  const typical = typicalRows(group).slice(0, 5);
  const others = grouping.field === "cluster" ? [groupings.label] : [groupings.label, groupings.cluster];
  return element(
    "article.card",
    element(
      "div.heading",
      markerIcon(group.marker),
      element("h3", group.title),
      element("span.note", sizeInWords(group.size)),
    ),
    nicknameOf(grouping, group),
    element("p", groupInWords(group)),
    traitsProfile(group.traits, 8),
    others.filter((other) => other !== grouping).map((other) => mixOf(group.rows, other)),
    typical.length > 0 && element("div.chips", element("span.note", "Typical:"), rowChips(typical, null)),
    group.rows.length > 0 && button(".link", () => selectGroup(grouping, group), "Select on the map"),
  );
}

function groupingSection(grouping, heading, explanation) {
  const groups = grouping?.count > 1 ? grouping.groups : [];
  const cardsOf = (some) => some.map((group) => groupCard(grouping, group));
  const cards = element("div.cards", cardsOf(groups.slice(0, CARDS_AT_FIRST)));
  const more = button("", () => (fill(cards, cardsOf(groups)), more.remove()), `Show all ${groups.length}`);
  const cut = groups.length < grouping?.count && groups.length > 0;
  return element(
    "div.grouping",
    element("h2", heading),
    element(
      "p",
      explanation,
      cut && ` Only the ${groups.length} largest of ${whole(grouping.count)} are described.`,
    ),
    cards,
    groups.length > CARDS_AT_FIRST && more,
  );
}

function glanceAt(grouping, group) {
  const examples = report.hasIds
    ? typicalRows(group)
        .slice(0, 3)
        .map(({ name }) => name)
    : [];
  return element(
    "div",
    button(".link", () => selectGroup(grouping, group), element("b", group.title)),
    element("span.note", ` ${sizeInWords(group.size)}`),
    element("p", groupInWords(group)),
    examples.length > 0 && element("p.note", `Such as ${listed(examples)}.`),
  );
}

// Beside the map: the grouping that colours it, or else the first that divides the rows.
function drawGlance() {
  const dividing = ["cluster", (hasOwnSegments() || state.colouring?.field === "segment") && "segment", "label"]
    .map((field) => groupings[field])
    .filter((some) => some?.count > 1);
  const grouping = dividing.includes(state.colouring) ? state.colouring : dividing[0];
  byId("glance").hidden = !grouping || Boolean(state.current) || state.selection.size > 0;
  if (byId("glance").hidden) return;
  const nounOf = ({ field }) => (field === "label" ? "class" : field);
  const switchTo = (other) =>
    button("", () => (update({ colouring: other }), byId("colour").focus()), `Colour by ${other.title}`);
  fill(
    byId("glance"),
    element("div.heading", element("h2", `What sets each ${nounOf(grouping)} apart`)),
    grouping.groups.map((group) => glanceAt(grouping, group)),
    element("div.chips", dividing.filter((other) => other !== state.colouring).map(switchTo)),
  );
}

function drawGroups() {
  const { cluster, segment, label } = groupings;
  const bars = " Bars show how far a group’s mean, or its share of a level, is from that of all rows.";
  fill(
    byId("groups"),
    groupingSection(
      cluster,
      "Clusters",
      cluster ? clusterExplanation() + (cluster.count > 1 ? bars : "") : clusterFinding(),
    ),
    hasOwnSegments() && groupingSection(segment, "Segments", segmentExplanation()),
    label?.count > 1 &&
      groupingSection(
        label,
        `Classes, by ${label.title}`,
        label.title === mapTarget?.name
          ? "These are the target, so the map was trained on them."
          : "These came with the table. Neither the map nor the search for clusters saw them.",
      ),
  );
}

function setUpGroups() {
  drawGroups();
  watch(["cut"], drawGroups);
  watch(["colouring", "current", "selection"], drawGlance);
}
