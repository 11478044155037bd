// What the panels and cards share: markers, lists of rows, profiles, and a group described in words.

const FULL_BAR = 2.5;

function markerIcon({ path, colour, hollow }) {
  const [icon, outline] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  icon.setAttribute("viewBox", "-16 -16 32 32");
  icon.setAttribute("aria-hidden", "true");
  icon.classList.add("marker");
  outline.setAttribute("d", path);
  Object.assign(
    outline.style,
    hollow ? { fill: "none", stroke: colour, strokeWidth: 3.6 } : { fill: colour },
  );
  return fill(icon, outline);
}

function showMap() {
  byId("stage").scrollIntoView({ block: "nearest" });
  canvas.focus({ preventScroll: true });
}

function goToRow(row) {
  setCurrent(row);
  bringIntoView(row);
}

function visitRow(row) {
  goToRow(row);
  showMap();
}

// `markerFor` may be null, for a list that outlasts a change of colours.
function rowChips(some, markerFor = markerOf) {
  return some.map((row) =>
    button("", () => visitRow(row), markerFor && markerIcon(markerFor(row)), clipped(row.name)),
  );
}

function swingBar(contrast) {
  const width = 50 * Math.min(Math.abs(contrast) / FULL_BAR, 1);
  const bar = element("i");
  bar.style.cssText = `left: ${contrast < 0 ? 50 - width : 50}%; width: ${width}%`;
  bar.style.background = scaleColour(report.scales.diverging, contrast < 0 ? 0.08 : 0.9);
  const title = `${Math.abs(contrast).toFixed(1)} standard deviations ${contrast < 0 ? "below" : "above"} all rows`;
  return Object.assign(element("span.swing", bar), { title, role: "img", ariaLabel: title });
}

const lowAndHigh = () => element("span.note.ends", element("span", "low"), element("span", "high"));

// A level has its share of all rows in the place of a bar. One that is too rare to list is not unusual.
function rowLine(column, value) {
  if (!column.levels || value === null) {
    const contrast = contrastOf(column, value);
    return { column, contrast, mark: column.levels ? element("span") : swingBar(contrast) };
  }
  const share = shareOfAll(column, value);
  const contrast = column.levels.some(([level]) => level === value) ? shareContrast(1, share) / 1.5 : 0;
  return { column, contrast, mark: element("span.note.share", `${percent(share)} of all`) };
}

// All the values in column order if `most` allows, else the most unusual.
function rowProfile(row, most) {
  const lines = columns.map((column) => rowLine(column, column.of(row)));
  return element(
    "div.profile",
    element("span.note", lines.length > most ? `${most} most unusual of ${whole(lines.length)}` : ""),
    element("span.note.number", "value"),
    lowAndHigh(),
    (lines.length > most ? strongest(lines, most) : lines).map(({ column, mark }) => [
      element("span.name", breakable(column.name)),
      element(column.levels ? "span.level" : "span.number", cellText(column, column.of(row))),
      mark,
    ]),
  );
}

// Means, and shares of levels, beside those of all rows.
function traitsProfile(traits, most) {
  if (!traits?.length) return null;
  return element(
    "div.profile.against",
    element("span"),
    ["these", "all"].map((heading) => element("span.note.number", heading)),
    lowAndHigh(),
    traits
      .slice(0, most)
      .map(({ subject, value, against, contrast }) => [
        element("span.name", breakable(subject)),
        element("span.number", value),
        element("span.note.number", against),
        swingBar(contrast),
      ]),
  );
}

// How some rows divide among a grouping's groups, such as "category: 70% A, 30% B".
function mixOf(some, grouping) {
  if (!grouping || grouping.count < 2 || !some.length) return null;
  const parts = [...groupBy(some, grouping.groupOf)].sort((a, b) => b[1].length - a[1].length);
  const words = parts
    .slice(0, 4)
    .map(([group, part]) => `${percent(part.length / some.length)} ${group.title}`);
  const lead = grouping.field === "label" ? `${grouping.title}: ` : "";
  return element("p.note", lead, words.join(", "), parts.length > 4 && ", …");
}

const groupInWords = (group) =>
  group.traits ? traitsInWords(group.traits, group.size / report.rowCount) : "";
const sizeInWords = (size) => `${counted(size, "row")} (${percent(size / report.rowCount)})`;

// Scrolls only the column beside the map, where a long legend may have pushed a panel out of sight.
function reveal(panel) {
  const aside = panel.parentElement;
  const [box, view] = [panel, aside].map((part) => part.getBoundingClientRect());
  aside.scrollTop += Math.min(box.top - view.top, Math.max(box.bottom - view.bottom, 0));
}

function panelHeading(marker, title, onclose) {
  const close = Object.assign(
    button(".link", () => (onclose(), canvas.focus({ preventScroll: true })), "Close"),
  );
  return element("div.heading", marker && markerIcon(marker), element("h2", title), close);
}
