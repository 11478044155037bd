// What colours the rows, and the legend, whose boxes hide and show groups.

const HALF_LINE_LETTERS = 10;

function groupToggle(group) {
  const box = Object.assign(element("input"), { type: "checkbox", checked: !state.hidden.has(group) });
  box.onchange = () => {
    state.hidden[box.checked ? "delete" : "add"](group);
    update({ hidden: state.hidden });
  };
  return element(
    "label",
    box,
    markerIcon(group.marker),
    clipped(group.title),
    element("span.note.number", whole(group.size)),
  );
}

// An arcsinh comes with its powers of ten, each at its own place.
function ticksOf(column) {
  if (!column.ticks)
    return element(
      "div.ticks",
      [0, 0.5, 1].map((place) => element("span", inColumn(column, valueAt(column, place)))),
    );
  const placed = column.ticks.map(([value, text]) => {
    const tick = element("span", text);
    tick.style.left = `${100 * placeOf(column, value)}%`;
    return tick;
  });
  return element("div.ticks.placed", placed);
}

function colourBar(column) {
  const ramp = element("div.ramp");
  ramp.style.background = `linear-gradient(to right, ${report.scales.values})`;
  return [
    ramp,
    ticksOf(column),
    Boolean(column.curve) && element("p.note", "The scale is not even: it follows the column’s scaling."),
    column.missing > 0 &&
      element("p.note", markerIcon(missingMarker), ` missing in ${counted(column.missing, "row")}`),
  ];
}

function drawLegend() {
  const { colouring } = state;
  const groups = colouring?.groups
    ? [...colouring.groups, colouring.rest].filter(({ size }) => size > 0)
    : [];
  const areShort = groups.every(({ title }) => title.length <= HALF_LINE_LETTERS);
  byId("legend").classList.toggle("many", groups.length > 7 && areShort);
  fill(byId("legend"), colouring && !colouring.groups ? colourBar(colouring) : groups.map(groupToggle));
}

function drawHiding() {
  byId("hiding").hidden = !state.hidden.size;
  byId("hiding").firstChild.textContent = `Hidden: ${listed([...state.hidden].map(({ title }) => title))}.`;
}

// Classes that are all numbers, such as ages, can also be shown on a colour scale.
function labelAsColumn() {
  const { label } = groupings;
  const of = (row) => (row.label === null ? null : Number(row.label));
  if (!(label?.count > 2) || !rows.every((row) => row.label === null || PLAIN_NUMBER.test(row.label)))
    return [];
  const sorted = Float64Array.from(rows.map(of).filter(isPresent)).sort();
  const [least, most] = [sorted[0], sorted.at(-1)];
  return [{ name: label.title, title: `${label.title}, on a scale`, of, least, most, curve: label.curve }];
}

function firstColouring(choices) {
  const { column, grouping, isAsked } = report.colouring;
  if (!isAsked && groupings.source) return groupings.source;
  // Without a map of the caller's, the clusters are what the report is about.
  if (!isAsked && grouping !== "segment" && (grouping === "cluster" || layout.isOwn))
    return [hasOwnSegments() && groupings.segment, groupings.cluster].find((some) => some?.count > 1) ?? groupings.label ?? null;
  return groupings[grouping] ?? choices.findLast((choice) => choice && choice.name === column) ?? null;
}

function setUpLegend() {
  const byColumn = columns.map((column) => (column.levels ? groupingOfLevels(column) : column));
  const choices = [...Object.values(groupings), null, ...labelAsColumn(), ...byColumn];
  const optionOf = (choice) => new Option(choice ? (choice.title ?? choice.name) : "nothing");
  const split = choices.indexOf(null) + 1;
  fill(
    byId("colour"),
    choices.slice(0, split).map(optionOf),
    Object.assign(element("optgroup", choices.slice(split).map(optionOf)), { label: "Columns" }),
  );
  byId("colour").onchange = ({ target }) => update({ colouring: choices[target.selectedIndex] });
  byId("hiding").lastChild.onclick = () => {
    update({ hidden: new Set() });
    drawLegend();
    byId("colour").focus();
  };
  watch(["colouring"], () => (byId("colour").selectedIndex = choices.indexOf(state.colouring)));
  watch(["colouring"], drawLegend);
  watch(["hidden"], drawHiding);
  update({ colouring: firstColouring(choices) });
}
