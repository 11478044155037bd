// A polar map of one or two columns is their scatter, with an axis in the data's units along each edge.

function roundestBetween(low, high) {
  if (low <= 0 && high >= 0) return 0;
  const first = 10 ** Math.floor(Math.log10(Math.max(-low, high)));
  const steps = Array.from({ length: 30 }, (_, at) => first / 10 ** (at >> 1) / (at % 2 ? 2 : 1));
  const values = steps.map((step) => Number((Math.round((low + high) / 2 / step) * step).toPrecision(14)));
  return values.find((value) => value >= low && value <= high) ?? low;
}

function fanAxis(axis) {
  const column = columns[axis.column];
  const placeAt = (value) => axis.from + (axis.to - axis.from) * placeOf(axis, value);
  const shareAt = (place) => clamp((place - axis.from) / (axis.to - axis.from) || 0, 0, 1);

  // On a curve, evenly spaced values would crowd at one end, so each is the roundest near an even place.
  function valuesBetween(ends, count) {
    if (column.levels) return column.levels.map(([level]) => level);
    const [low, high] = ends.map(shareAt).sort((a, b) => a - b);
    const near = (step) => valueAt(axis, clamp(low + ((high - low) * step) / count, low, high));
    if (!axis.curve) return roundSteps(near(0), near(count), count);
    return Array.from({ length: count + 1 }, (_, step) =>
      roundestBetween(near(step - 0.3), near(step + 0.3)),
    );
  }

  // Pairs of a place and its text, for the places between two ends that are so many pixels apart.
  function ticks(ends, pixels) {
    const own = (axis.ticks ?? []).map(([value, text]) => [placeAt(value), text]);
    if (own.filter(([place]) => (place - ends[0]) * (place - ends[1]) <= 0).length > 2) return own;
    return valuesBetween(ends, Math.max(2, Math.round(pixels / TICK_SPACING))).map((value) => [
      placeAt(value),
      column.levels ? shortened(column.names.get(value), 80) : tickText(column, value),
    ]);
  }
  const [low, high] = [Math.min(0, axis.from, axis.to), Math.max(0, axis.from, axis.to)];
  return { name: column.name, low, high: high > low ? high : low + 1, ticks };
}

function fanShape() {
  const [across, up] = layout.axes.map(fanAxis);
  const bounds = { left: across.low, right: across.high, low: up?.low ?? 0, high: up?.high ?? 1e-3 };
  const inView = (pixels, middle, scale) =>
    [-1, 1].map((side) => middle + (side * pixels) / (2 * scale * state.view.zoom));

  // In pixels. An axis stays in view when its own edge is not.
  const box = () => [
    Math.max(pixelX(bounds.left) - 8, 60),
    pixelY(bounds.high) - 8,
    pixelX(bounds.right) + 8,
    Math.min(pixelY(bounds.low) + 8, frame.height - 40),
  ];

  function drawGround() {
    const [left, top, right, bottom] = box();
    strokeLine([left, bottom], [right, bottom], theme.muted);
    if (!up) return;
    strokeLine([left, top], [left, bottom], theme.muted);
    pen.save();
    pen.clip(new Path2D(`M${left} ${top}H${right}V${bottom}H${left}z`));
    drawRings();
    pen.restore();
  }

  function writeAcross([left, , right, bottom]) {
    const end = Math.min(right, frame.width);
    setFont(600);
    writeIfFree([shortened(across.name, frame.width / 2)], (left + end) / 2, bottom + 31, theme.ink);
    setFont(400, 11);
    const ends = inView(frame.width, frame.middleX + state.view.x, frame.scaleX);
    for (const [x, text] of across.ticks(ends, end - left))
      if (pixelX(x) >= left && writeIfFree([text], pixelX(x), bottom + 13, theme.muted))
        strokeLine([pixelX(x), bottom], [pixelX(x), bottom + 4], theme.muted);
  }

  function writeUp([left, top, , bottom]) {
    const name = shortened(up.name, frame.width / 2);
    setFont(600);
    writeIfFree([name], Math.max(left, textWidth(name) / 2 + 4), Math.max(top - 12, 9), theme.ink);
    setFont(400, 11);
    const ends = inView(frame.height, frame.middleY + state.view.y, frame.scaleY);
    for (const [y, text] of up.ticks(ends, bottom - Math.max(top, 0))) {
      const x = Math.max(left - 7 - textWidth(text) / 2, textWidth(text) / 2 + 2);
      if (pixelY(y) <= bottom && writeIfFree([text], x, pixelY(y), theme.muted))
        strokeLine([left - 4, pixelY(y)], [left, pixelY(y)], theme.muted);
    }
  }

  function drawAxes() {
    const [left, top, right, bottom] = box();
    writeAcross(box());
    if (!up) return;
    writeUp(box());
    writeRingValues(TURN / 5, ([x, y]) => x > left + 16 && x < right && y > top && y < bottom - 8);
  }

  return {
    bounds,
    reading: up
      ? `With two columns, the map is their scatter: ${across.name} runs across, and ${up.name} runs up. ${layout.ringMeaning}`
      : `With one column, the map is a line along ${across.name}.`,
    caption: () =>
      layout.axes.some(({ curve }) => curve) &&
      "An axis follows its column’s scale, so its steps may be uneven.",
    margins: () => [68, 48],
    drawGround,
    drawAxes,
    placeOf: () => "",
  };
}
