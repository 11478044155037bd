// One or two columns need no map: they are the axes. One column is plotted against the rows' order.

const TICK_SPACING = 90; // pixels

// About `count` multiples of a round step.
function roundSteps(low, high, count) {
  if (!(high > low)) return [low];
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= 0.75 * rough);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(14)),
  );
}

const tickText = (column, value) => (column?.kind === "date" ? dateText(value, true) : String(value));

function planeShape() {
  const { left, right, low, high } = layout.extent;
  const [across, up] = [attributes[0].name, attributes[1]?.name ?? "row number"];

  function ticks(middle, scale, pixels) {
    const half = pixels / Math.abs(scale * state.view.zoom) / 2;
    return roundSteps(middle - half, middle + half, pixels / TICK_SPACING);
  }
  const ticksX = () => ticks(frame.middleX + state.view.x, frame.scaleX, frame.width);
  const ticksY = () => ticks(frame.middleY + state.view.y, frame.scaleY, frame.height);

  function drawGround() {
    for (const x of ticksX().map(pixelX)) strokeLine([x, 0], [x, frame.height], theme.rule, 0.7);
    for (const y of ticksY().map(pixelY)) strokeLine([0, y], [frame.width, y], theme.rule, 0.7);
  }

  function drawAxes() {
    setFont(600);
    const [below, beside] = [across, up].map((name) => shortened(name, frame.width / 2));
    writeIfFree([`${below} →`], frame.width / 2, frame.height - 9, theme.ink);
    writeIfFree([`↑ ${beside}`], textWidth(`↑ ${beside}`) / 2 + 4, 9, theme.ink);
    setFont(400, 11);
    for (const x of ticksX())
      writeIfFree([tickText(attributes[0], x)], pixelX(x), frame.height - 27, theme.muted);
    for (const y of ticksY()) {
      const text = tickText(attributes[1], y);
      writeIfFree([text], textWidth(text) / 2 + 4, pixelY(y), theme.muted);
    }
  }

  return {
    bounds: { left, right, low, high },
    stretches: true,
    reading: `So few columns need no map: ${across} runs across, and ${up} runs up.`,
    caption: () => "",
    margins: () => [52, 44],
    drawGround,
    drawAxes,
    placeOf: () => "",
  };
}
