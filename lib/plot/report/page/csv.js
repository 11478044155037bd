// The selection as a CSV file that is safe to open in a spreadsheet.

// Spreadsheets look past leading white space.
const looksLikeFormula = (text) => /^[ \t\r\n]*[=+\-@]/.test(text) && !PLAIN_NUMBER.test(text.trimStart());

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = looksLikeFormula(value) ? `'${value}` : value;
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// Pairs of a heading and a row's cell. What the report adds never takes the name of one of the table's columns.
function csvFields() {
  const { label, cluster, segment, source } = groupings;
  const own = columns.map((column) => [column.name, (row) => cellOf(column, column.of(row))]);
  if (label) own.push([label.title, (row) => row.label]);
  const unused = (name) => (own.some(([taken]) => taken === name) ? unused(`${name}_`) : name);
  const added = (name, field) => [unused(name), (row) => row[field]];
  return [
    added("id", "id"),
    ...own,
    cluster && added("cluster", "cluster"),
    segment && added("probability", "probability"),
    report.tree?.subgroups > cluster?.count && added("subgroup", "subgroup"),
    source && added("source", "source"),
    ...(layout.kind === "plane" ? [] : [added("map_x", "x"), added("map_y", "y")]),
    ...(segment ? [added("segment", "segment"), added("distance", "distance")] : []),
    rows.some((row) => row.metacluster) && added("metacluster", "metacluster"),
  ].filter(Boolean);
}

function saveSelection() {
  const fields = csvFields();
  const lines = [
    fields.map(([name]) => name),
    ...inTableOrder(state.selection).map((row) => fields.map(([, cell]) => cell(row))),
  ];
  // Without the byte-order mark, Excel misreads accents.
  const file = new Blob(["\ufeff", ...lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`)], {
    type: "text/csv",
  });
  const download = isSample ? "selection-of-sample.csv" : "selection.csv";
  Object.assign(element("a"), { href: URL.createObjectURL(file), download }).click();
}
