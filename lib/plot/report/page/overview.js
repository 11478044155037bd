// What the report was made from: the heading, the columns and the method.

const SCALINGS = {
  minmax: "Each column was scaled to run from 0 to 1, so its unit of measurement does not matter.",
  robust:
    "Each column was scaled from 0 to 1, halfway between a value’s rank and its place in the range, so its unit, its skew and wild cells matter little.",
  common: "All columns were scaled by one common range, so those that vary more count for more.",
  range: "All columns were scaled by one stated range, so those that vary more count for more.",
  zscore:
    "Each column was scaled to the same standard deviation, so its unit of measurement does not matter.",
  none: "The columns were not scaled, so those that vary more count for more.",
};
const CURVES = {
  log: "as its logarithm",
  arcsinh: "as its arcsinh",
  robust: "halfway to its ranks",
  rank: "as its ranks",
  clipped: "with wild cells drawn in",
};
const METHODS = { pposom: "PPoSOM", polsom: "PolSOM", som: "SOM", visom: "ViSOM" };

function sampleInWords() {
  const drawn = `a random sample of ${counted(rows.length, "row")} (seed ${report.seed})`;
  return `This page holds ${drawn}. Search, similar rows and selections cover only those; the sizes and profiles of groups cover all rows.`;
}

function writeHeading() {
  const added = report.newRowCount ? `, and ${counted(report.newRowCount, "new row")}` : "";
  const isNarrowed = columns.length < report.columnCount;
  const isIdle = (column) => column.isUsed && (column.isHidden || column.missing === report.rowCount);
  const compared = report.attributeCount - columns.filter(isIdle).length;
  byId("title").textContent = document.title;
  fill(
    byId("summary"),
    `${counted(report.rowCount, "row")} compared on ${counted(compared, "column")}${added}. `,
    Boolean(mapTarget) &&
      `The map predicts ${mapTarget.name}, which shaped it and counts in the distances between units, but plays no part in placing a row. `,
    element("b", clusterFinding()),
    isSample && ` ${sampleInWords()}`,
    report.isWeighted && " Groups’ profiles use the rows’ weights; sizes and selections count each row once.",
    isNarrowed &&
      ` Values, profiles and similar rows cover only the ${whole(columns.length)} columns listed below.`,
  );
}

function writeNotes() {
  const { notes, noteCount } = report;
  const isWarning = ({ level }) => level === "warning";
  const leadOf = ({ code }) => (code === "table" ? "Reading the table: " : "Warning: ");
  const ordered = [...notes.filter(isWarning), ...notes.filter((note) => !isWarning(note))];
  const cut = noteCount > notes.length ? `, of which the first ${notes.length} are here` : "";
  byId("noted").hidden = !noteCount;
  byId("noted").open = notes.some(isWarning) && notes.length <= 3;
  byId("noted").firstChild.textContent = `${counted(noteCount, "note")} on the table and the result${cut}`;
  fill(
    byId("notes"),
    ordered.map((note) => element("li", isWarning(note) && element("b", leadOf(note)), note.text)),
  );
}

const REASONS = { "mostly numbers": "most columns are numbers", date: null };
const reasons = new Map(
  report.otherRoles.map(([name, , , why]) => [name, why in REASONS ? REASONS[why] : why]),
);
const withReason = (role, name) => (reasons.get(name) ? `${role} (${reasons.get(name)})` : role);

function roleOf(column) {
  if (mapTarget && column.name === "predicted" && column.describes === false)
    return "the map’s prediction, which flatters rows that it was trained on";
  if (!column.isUsed) return column.describes ? withReason("describes", column.name) : "shown, not used";
  if (column.isTarget) return "the target";
  if (column.isHidden) return `left out, with the layer ${column.layer ?? "that has no name"}`;
  if (column.missing === report.rowCount) return "not in these rows";
  if (!column.span) return "constant, so of no effect";
  const layer = column.layer && `in the layer ${column.layer}`;
  const curve = column.scale !== layout.scale && CURVES[column.scale];
  return [
    "used",
    curve,
    column.isInverted && "with low as good",
    column.weight && `with weight ${column.weight}`,
    column.layerWeight ? `${layer ?? "in a layer"} of weight ${column.layerWeight}` : layer,
  ]
    .filter(Boolean)
    .join(", ");
}

function levelsInWords(column) {
  const common = column.levels.filter(([, , size]) => size > 0);
  if (column.kind !== "ordinal") common.sort((a, b) => b[2] - a[2]);
  const words = common.slice(0, 6).map(([level, name]) => `${name} (${percent(shareOfAll(column, level))})`);
  const more = common.length + column.rareLevels - words.length;
  return words.join(", ") + (more ? ` and ${whole(more)} more` : "");
}

function statisticsOf(column) {
  if (column.missing === report.rowCount) return Object.assign(element("td"), { colSpan: 4 });
  if (column.levels) return Object.assign(element("td.levels", levelsInWords(column)), { colSpan: 4 });
  return [
    cellText(column, column.least),
    inColumn(column, column.mean),
    cellText(column, column.most),
    rounded(column.deviation) + (column.kind === "date" ? " days" : ""),
  ].map((text) => element("td.number", text));
}

function writeColumns() {
  const heads = [
    ["Column", "Kind", "Role"].map((name) => element("th", name)),
    ["Least", "Mean", "Most", "Std. deviation", "Missing"].map((name) => element("th.number", name)),
  ];
  const start = (name, kind, role) => [
    element("td", clipped(name)),
    element("td", kind),
    element("td", role),
  ];
  const lines = columns.map((column) => [
    start(column.name, column.kind, roleOf(column)),
    statisticsOf(column),
    element("td.number", whole(column.missing)),
  ]);
  const others = report.otherRoles
    .filter(([, , role]) => role !== "description")
    .map(([name, kind, role]) => [
      start(name, kind ?? "", withReason(role, name)),
      Object.assign(element("td"), { colSpan: 5 }),
    ]);
  const hasCategories = attributes.some(({ kind }) => kind === "category");
  fill(
    byId("columns"),
    element("h2", "Columns"),
    element(
      "p",
      SCALINGS[layout.scale],
      hasCategories && " A category counts as much as one number, however many levels it has.",
      attributes.some(({ layer }) => layer) &&
        " Each layer then counts by its own weight, however many columns it has.",
    ),
    scrollingTable("Columns", heads, [...lines, ...others]),
  );
}

function methodInWords() {
  if (layout.kind === "plane") return "";
  const size =
    layout.kind === "grid" ? `${layout.width} × ${layout.height} units` : counted(layout.units, "neuron");
  const purpose = layout.isOwn ? ", only to lay the rows out here" : "";
  return `The map is a ${METHODS[layout.algorithm]} of ${size}, trained for ${counted(layout.epochs, "epoch")}${purpose}. `;
}

function setUpOverview() {
  writeHeading();
  writeNotes();
  writeColumns();
  byId("pictures").hidden = byId("pictures-link").hidden = !document.querySelector("#pictures details");
  byId("group-pictures").hidden = !document.querySelector("#group-pictures details");
  byId("footer").textContent =
    `${methodInWords()}Made by libsomviz ${report.version} with seed ${report.seed}. This file holds the rows’ values: share it as you would the table.`;
}
