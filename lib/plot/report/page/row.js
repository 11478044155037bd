// One row: its tooltip, its card, and the search that finds it.

function groupsInWords(row) {
  const { label, cluster, segment } = groupings;
  const sure = row.probability === null || cluster?.count < 2 ? "" : ` (${percent(row.probability)} sure)`;
  return [
    row.source === "new" && "New row",
    row.label !== null && `${label.title}: ${row.label}`,
    row.cluster !== null && cluster.count > 1 && cluster.titled(row.cluster) + sure,
    row.segment !== null && hasOwnSegments() && segment.titled(row.segment),
    row.distance > 1 && `outlier (distance ${row.distance})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function showTooltip(row) {
  const [tooltip, pointer] = [byId("tooltip"), byId("pointer")];
  tooltip.hidden = pointer.hidden = !row;
  if (!row) return;
  const twins = drawnRows.filter(
    (other) => other !== row && other.drawnX === row.drawnX && other.drawnY === row.drawnY,
  );
  fill(
    tooltip,
    element("div.heading", markerIcon(markerOf(row)), element("h3", row.name)),
    element("p.note", groupsInWords(row)),
    twins.length > 0 && element("p.note", `${counted(twins.length, "other row")} in the same place`),
    rowProfile(row, 13),
  );
  const [x, y] = pixelOf(row);
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = x + 16 + width <= frame.width ? x + 16 : x - 16 - width;
  const top =
    left >= 0 ? clamp(y - 20, 0, frame.height - height) : y + (y > frame.height / 2 ? -16 - height : 16);
  Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` });
  Object.assign(tooltip.style, { left: `${Math.max(left, 0)}px`, top: `${top}px` });
}

function drawRowCard() {
  const row = state.current;
  byId("row").hidden = !row;
  if (!row) return;
  const place = row.x === null ? "It lacks the values to be placed on the map." : shape.placeOf(row);
  const everyValue = element("details", element("summary.note", `All ${whole(columns.length)} values`));
  everyValue.addEventListener("toggle", () => everyValue.append(rowProfile(row, Infinity)), { once: true });
  fill(
    byId("row"),
    panelHeading(markerOf(row), row.name, () => setCurrent(null)),
    element("p.note", groupsInWords(row)),
    element("p", place),
    state.similar.length > 0 && [
      element("h3", isSample ? "Most similar rows in the sample" : "Most similar rows"),
      element("div.chips.similar", rowChips(state.similar)),
    ],
    rowProfile(row, 13),
    columns.length > 13 && everyValue,
  );
  byId("announcement").textContent = `${row.name}. ${groupsInWords(row)}. ${place}`;
}

// Without case or accents, so that "cote" finds "Côte d’Ivoire".
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .trim();

// The id as typed comes first, then ids that start with the query, shortest first.
function rowsMatching(query) {
  const wanted = folded(query);
  const costOf = (row) => {
    const at = (row.foldedId ??= folded(row.id)).indexOf(wanted);
    if (at < 0) return Infinity;
    return row.id === query ? 0 : (at ? 2 : 1) + row.id.length / (row.id.length + 1);
  };
  return wanted ? leastBy(inTableOrder(rows), costOf, rows.length) : [];
}

function drawMatches() {
  const { matches } = state;
  const shown = matches.slice(0, 6);
  const count =
    matches.length === 1 ? "1 row matches" : `${matches.length ? whole(matches.length) : "No"} rows match`;
  const scope = isSample ? ` among the ${whole(rows.length)} in this page’s sample` : "";
  byId("found").textContent = byId("search").value.trim() ? `${count}${scope}.` : "";
  const selectAll = () => (select(matches), canvas.focus({ preventScroll: true }));
  fill(byId("matches"), matches.length > 1 && [rowChips(shown), button("", selectAll, "Select all")]);
}

function setUpRows() {
  const search = byId("search");
  search.placeholder = report.hasIds ? `such as ${inTableOrder(rows)[0].id}` : "by its number";
  search.oninput = () => {
    update({ matches: rowsMatching(search.value) });
    const [best] = state.matches;
    if (best && (state.matches.length === 1 || best.id === search.value)) goToRow(best);
    else setCurrent(null);
  };
  search.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing && state.matches.length) goToRow(state.matches[0]);
  };
  watch(["matches", "colouring"], drawMatches);
  watch(["current", "colouring"], drawRowCard);
  watch(["current"], () => state.current && reveal(byId("row")));

  // Choosing something else ends the search, whose matches would otherwise stay lit in its place.
  const endSearch = () => {
    search.value = "";
    update({ matches: [] });
  };
  watch(["selection"], endSearch);
  watch(["current"], () => document.activeElement !== search && endSearch());
}
