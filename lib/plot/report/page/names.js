// The names of rows and clusters on the map, in order of importance, while there is room.

const MOST_NAMED = 400;
const markedRows = rows.slice(0, report.markedCount);
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.8, -0.8],
  [0.8, 0.8],
  [-0.8, -0.8],
  [-0.8, 0.8],
];

// Tries each gap in turn, all round the point. A line ties the text to it, for a crowd leaves doubt.
function writeNear(text, [x, y], gaps, avoided) {
  const [width, height] = blockSize([text]);
  for (const gap of gaps)
    for (const [right, down] of DIRECTIONS) {
      const along = (reach) => [x + reach * right, y + reach * down];
      const [endX, endY] = along(gap);
      const middle = [endX + (Math.sign(right) * width) / 2, endY + (Math.sign(down) * height) / 2];
      const crossed = Array.from({ length: (gap - gaps[0]) / CELL }, (_, step) =>
        boxAround(...along(gaps[0] + step * CELL), 1, 1),
      );
      if (!crossed.every((box) => isFree(box, TEXT)) || !writeIfFree([text], ...middle, theme.ink, avoided))
        continue;
      for (const box of crossed) take(box, TEXT);
      strokeLine(along(5), [endX, endY], theme.muted, 0.8);
      return true;
    }
  return false;
}

const isInView = (row) => row && row.x !== null && isInFrame(pixelOf(row));
const nameOnMap = (row) => shortened(row.name, Math.min(190, frame.width / 3));

// A name that was asked for may cover markers if it must.
function writeWanted(text, row, nearestGap) {
  const gaps = [0, 12, 26, 42, 60, 80].map((more) => nearestGap + more);
  return [TEXT | MARKER, TEXT].some((avoided) => writeNear(text, pixelOf(row), gaps, avoided));
}

// The row nearest to their median place. The most typical row may be drawn far from the others.
function middleRow(some) {
  const median = (axis) => Float64Array.from(some, (row) => row[axis]).sort()[some.length >> 1];
  const [x, y] = [pixelX(median("x")), pixelY(median("y"))];
  return leastBy(some, (row) => Math.hypot(pixelX(row.x) - x, pixelY(row.y) - y), 1)[0];
}

// Where clusters colour the map, each is named amid its rows in view.
function writeClusterNames() {
  const grouping = [groupings.cluster, groupings.segment].find((some) => some === state.colouring);
  setFont(700, 13);
  for (const group of grouping?.groups ?? []) {
    const row = middleRow(drawnRows.filter((drawn) => grouping.groupOf(drawn) === group));
    if (row) writeWanted(grouping.titled(group.name), row, 8);
  }
}

// On the whole map, a row that was looked for stands out better among fewer names.
const isNamingAll = () => state.names && (state.view.zoom > 1 || !(state.current || state.matches.length));

function writeNames(radius) {
  const few = (some) => (some.length <= 20 ? some.filter(isShown) : []);
  const asked = [...state.similar, ...few(state.matches), ...markedRows.filter(isShown), ...few(newRows)];
  const wanted = new Set(asked.filter((row) => isInView(row) && row !== state.current));
  setFont(700, 14);
  if (isInView(state.current)) writeWanted(nameOnMap(state.current), state.current, 17);
  if (!state.current) writeClusterNames();
  setFont(600);
  for (const row of wanted) writeWanted(nameOnMap(row), row, radius + 6);
  if (!isNamingAll()) return;
  const others = drawnRows.filter(
    (row) => !wanted.has(row) && row !== state.current && (!state.selection.size || state.selection.has(row)),
  );
  const gaps = others.length <= 60 ? [radius + 6, radius + 16, radius + 28] : [radius + 6];
  setFont(400, 11);
  if (others.length <= MOST_NAMED)
    for (const row of others) writeNear(nameOnMap(row), pixelOf(row), gaps, TEXT | MARKER);
}
