// What the reader has chosen. Each part of the page watches the fields that it shows.

const state = {
  colouring: null, // a grouping, a column, or null for one colour
  cut: null, // the place of the slider, once it has moved
  hidden: new Set(), // groups
  current: null, // the row whose card is open
  similar: [], // the rows most like it
  matches: [], // of the search
  selection: new Set(),
  selectedGroup: null, // if the selection is exactly one group
  outline: null, // of the region being dragged out, in pixels
  view: { zoom: 1, x: 0, y: 0 }, // the offset is from the middle of the map, in its units
  names: false,
  shading: null,
};

const watchers = [];
const watch = (fields, redraw) => watchers.push({ fields, redraw });

function update(changes) {
  Object.assign(state, changes);
  for (const { fields, redraw } of watchers) if (fields.some((field) => field in changes)) redraw();
}

const isShown = (row) =>
  !state.hidden.size || [...state.hidden].every((group) => group.groupOf(row) !== group);

function setCurrent(row) {
  const others = row && rows.filter((other) => other !== row);
  update({ current: row, similar: row ? nearestTo(scaledOf(row), others, 8) : [] });
}

const select = (some, group = null) => update({ selection: new Set(some), selectedGroup: group });

const scaleColour = (scale, share) => scale[Math.round(clamp(share, 0, 1) * (scale.length - 1))];
const valueMarkers = report.scales.values.map((colour) => ({ ...report.markers[0], colour }));

function markerOf(row) {
  const { colouring } = state;
  if (!colouring) return report.markers[0];
  if (colouring.groupOf) return colouring.groupOf(row).marker;
  const value = colouring.of(row);
  if (value === null) return missingMarker;
  return scaleColour(valueMarkers, placeOf(colouring, value));
}
