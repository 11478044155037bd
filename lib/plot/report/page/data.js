// The report's JSON as rows, columns and groupings, and the statistics that the page works out from them.

// Control characters arrive escaped. Decoded, some would reorder the page's own words around a name.
const CONTROL = /\\u(000[0-8bcef]|001.|007f|00[89].|202[89a-e]|206[6-9])/g;
const report = JSON.parse(byId("data").textContent.replace(CONTROL, "\ufffd"));
const { layout, theme } = report;
const columns = report.columns.map((column, index) => ({
  ...column,
  of: (row) => row.values[index],
  names: column.levels && new Map(column.levels),
}));
// Those that place a row, which a target or a layer that is left out does not.
const attributes = columns.filter((column) => column.isUsed && !column.isHidden);
const mapTarget = columns.find((column) => column.isTarget);

// A level that its column does not list comes with its name.
function valueFrom(cell, index) {
  if (!Array.isArray(cell)) return cell;
  columns[index].names.set(...cell);
  return cell[0];
}

const segmentOf = (leaf, cut) => (leaf === null ? null : String(report.tree.cuts[cut - 1].groupOfLeaf[leaf] + 1));

// New rows are counted on from the others. Rows without an id go by their number in their own table.
function rowFrom([order, id, x, y, label, cluster, subgroup, probability, leaf, distance, cells, metacluster]) {
  const values = cells.map(valueFrom);
  const isNew = order >= report.rowCount;
  const number = String(order + 1 - (isNew ? report.rowCount : 0));
  const name = id ?? `${isNew ? "new row" : "row"} ${number}`;
  const source = isNew ? "new" : "earlier";
  const segment = segmentOf(leaf, report.tree?.suggested);
  const groups = { label, cluster, subgroup, leaf, segment, metacluster, probability, distance };
  return { order, id: id ?? number, name, source, x, y, ...groups, values };
}

// In shuffled order, so that any prefix is a fair sample and no class is drawn on top of the others.
const rows = report.rows.map(rowFrom);
const givenRows = rows.filter((row) => row.source !== "new");
const newRows = rows.filter((row) => row.source === "new");
const placedRows = rows.filter((row) => row.x !== null);
const isSample = rows.length < report.rowCount + report.newRowCount;

const inTableOrder = (some) => [...some].sort((a, b) => a.order - b.order);

const greyMarker = report.markers.at(-1);
const missingMarker = { ...greyMarker, hollow: true };

function traitFrom([subject, direction, value, against, contrast]) {
  return { subject, direction, value, against, contrast };
}

// `field` is the property of a row that holds its group's name. Rows of rare groups, or of none, are the rest.
function groupingFrom(field, { title, count, groups, curve }) {
  const titled = (name) => (PLAIN_NUMBER.test(name) ? `${title} ${name}` : name);
  const named = groups.map((group, index) => ({
    ...group,
    title: field === "segment" ? `${group.name}: ${group.nickname}` : titled(group.name),
    traits: group.traits?.map(traitFrom),
    marker: report.markers[index],
  }));
  const byName = new Map(named.map((group) => [group.name, group]));
  const rest = {
    title: count > named.length ? `${whole(count - named.length)} others` : "none",
    size: report.rowCount - named.reduce((sum, group) => sum + group.size, 0),
    marker: greyMarker,
  };
  const groupOf = (row) => byName.get(row[field]) ?? rest;
  const members = groupBy(rows, groupOf);
  for (const group of [...named, rest]) Object.assign(group, { rows: members.get(group) ?? [], groupOf });
  return { field, title, count, curve, groups: named, rest, groupOf, titled };
}

// A column's levels, as groups to colour by.
function groupingOfLevels(column) {
  const groupOf = (row) => (column.of(row) === null ? rest : (byLevel.get(column.of(row)) ?? others));
  const byLevel = new Map(
    column.levels.map(([level, title, size], at) => [
      level,
      { title, size, marker: report.markers[at], groupOf },
    ]),
  );
  const size = column.levels.reduce((left, level) => left - level[2], report.rowCount - column.missing);
  const others = { title: `${whole(column.rareLevels)} others`, size, marker: greyMarker, groupOf };
  const rest = { title: "missing", size: column.missing, marker: missingMarker, groupOf };
  return { name: column.name, groups: [...byLevel.values(), others], rest, groupOf };
}

const groupings = Object.fromEntries(
  Object.entries(report.groupings).map(([field, given]) => [field, groupingFrom(field, given)]),
);
if (newRows.length) {
  const groups = [
    { name: "earlier", size: report.rowCount },
    { name: "new", size: report.newRowCount },
  ];
  groupings.source = groupingFrom("source", { title: "New or earlier", count: 2, groups });
}

const hasOwnSegments = () => Boolean(groupings.segment) && groupings.segment.count !== groupings.cluster.count;

const isPresent = (value) => value !== null;

// From one side of a column's broken line to the other: 0 is its values, and 1 their places from 0 to 1.
function alongCurve(column, given, side) {
  const knots = column.curve ?? [
    [column.least, 0],
    [column.most, 1],
  ];
  let at = 1;
  while (at < knots.length - 1 && knots[at][side] < given) at++;
  const [from, to] = [knots[at - 1], knots[at]];
  const part = to[side] > from[side] ? (given - from[side]) / (to[side] - from[side]) : 0;
  return from[1 - side] * (1 - part) + to[1 - side] * part;
}

const placeOf = (column, value) => alongCurve(column, value, 0);
const valueAt = (column, place) => alongCurve(column, place, 1);

// As the map scales a row, but for offsets and signs, which no distance depends on. A category stays a level.
const scaledOf = (row) =>
  (row.scaled ??= attributes.map((column) => {
    const value = column.of(row);
    return value === null || column.kind === "category" ? value : column.span * placeOf(column, value);
  }));

// Over the cells that both have, and made up to full width, as the map does. NaN if they share none.
function distance(a, b) {
  let [sum, shared] = [0, 0];
  attributes.forEach((column, at) => {
    if (a[at] === null || b[at] === null) return;
    sum += (column.kind === "category" ? column.span * (a[at] !== b[at]) : a[at] - b[at]) ** 2;
    shared++;
  });
  return Math.sqrt((sum * attributes.length) / shared);
}

const nearestTo = (scaled, among, count) => leastBy(among, (row) => distance(scaled, scaledOf(row)), count);

const meanOf = (values) =>
  values.length ? values.reduce((sum, value) => sum + value / values.length, 0) : null;

// Pairs of a level and its share, commonest first.
const sharesOf = (levels) =>
  [...groupBy(levels, (level) => level)]
    .map(([level, some]) => [level, some.length / levels.length])
    .sort((a, b) => b[1] - a[1]);

function typicalRows(group) {
  const centre = () =>
    attributes.map((column, at) => {
      const cells = group.rows.map((row) => scaledOf(row)[at]).filter(isPresent);
      return column.kind === "category" ? (sharesOf(cells)[0]?.[0] ?? null) : meanOf(cells);
    });
  return (group.typical ??= nearestTo(centre(), group.rows, 12));
}

// Of all rows for a listed level, and otherwise of those in the page.
function shareOfAll(column, level) {
  column.shares ??= new Map([
    ...sharesOf(givenRows.map(column.of).filter(isPresent)),
    ...column.levels.map(([known, , size]) => [known, size / (report.rowCount - column.missing || 1)]),
  ]);
  return column.shares.get(level) ?? 0;
}
