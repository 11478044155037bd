// The selection: its profile beside the map, and its rows below.

const MOST_CHIPS = 24;
const MOST_TABLE_ROWS = 200;
const MOST_TABLE_COLUMNS = 40;

function sampleNote(selected) {
  const given = selected.filter((row) => row.source !== "new").length;
  const all =
    state.selectedGroup?.size ?? Number(((given * report.rowCount) / givenRows.length).toPrecision(2));
  const count = `${state.selectedGroup ? "" : "about "}${counted(all, "row")}`;
  return element("p.note", `These are from the page’s sample, and stand for ${count}. Only they are saved.`);
}

function selectionTable(selected) {
  const shown = columns.slice(0, MOST_TABLE_COLUMNS);
  const kinds = Object.values(groupings);
  const heads = [
    ["th", "id"],
    ...kinds.map(({ title }) => ["th", title]),
    ...shown.map(({ name, levels }) => [levels ? "th" : "th.number", name]),
  ];
  const lines = selected.slice(0, MOST_TABLE_ROWS).map((row) => [
    element("td", clipped(row.id)),
    kinds.map(({ field }) => element("td", clipped(row[field] ?? ""))),
    shown.map((column) => {
      const text = cellText(column, column.of(row));
      return column.levels ? element("td", clipped(text)) : element("td.number", text);
    }),
  ]);
  const cuts = [
    lines.length < selected.length && counted(lines.length, "row"),
    shown.length < columns.length && counted(shown.length, "column"),
  ].filter(Boolean);
  return [
    element("h2", "Selected rows"),
    element(
      "p.note",
      cuts.length ? `This table stops at ${listed(cuts)}. The CSV file has the whole selection.` : "",
    ),
    scrollingTable(
      "Selected rows",
      heads.map(([kind, name]) => element(kind, clipped(name))),
      lines,
    ),
  ];
}

function drawSelection() {
  const selected = inTableOrder(state.selection);
  byId("selection").hidden = byId("selected-rows").hidden = !selected.length;
  if (!selected.length) return;
  const traits = state.selectedGroup?.traits ?? traitsOf(selected);
  const title = `${state.selectedGroup ? `${state.selectedGroup.title}: ` : ""}${counted(selected.length, "row")} selected`;
  const more = Object.assign(element("a.note", "in a table"), { href: "#selected-rows" });
  fill(
    byId("selection"),
    panelHeading(null, title, () => select([])),
    Object.assign(button(".main", saveSelection, "Save as CSV"), { id: "save" }),
    isSample && sampleNote(selected),
    element("p", traitsInWords(traits, selected.length / rows.length)),
    traitsProfile(traits, 13),
    mixOf(selected, groupings.label),
    mixOf(selected, groupings.cluster),
    element("div.chips", rowChips(selected.slice(0, MOST_CHIPS)), selected.length > MOST_CHIPS && "…", more),
  );
  fill(byId("selected-rows"), selectionTable(selected));
  byId("announcement").textContent = title;
}

function setUpSelection() {
  watch(["selection", "colouring"], drawSelection);
  watch(["selection"], () => state.selection.size && reveal(byId("selection")));
}
