// What sets some rows apart. Groups come with their traits. Those of a selection are worked out here, by the
// rules of lib/summary/traits.c.

const LEAST_CONTRAST = 0.3;
const MEAN_LEADS = { high: "High in", low: "Low in", early: "Early in", late: "Late in" };
const LEVEL_LEADS = { mostly: "Mostly", more: "More often" };

// A cytometer's marker is averaged and compared on its arcsinh scale.
const toAveraged = ({ arcsinh }, value) => (arcsinh ? Math.asinh(value / arcsinh.cofactor) : value);
const fromAveraged = ({ arcsinh }, height) => (arcsinh ? Math.sinh(height) * arcsinh.cofactor : height);

function contrastOf(column, value) {
  const { mean, deviation } = column.arcsinh ?? column;
  return value !== null && deviation > 0 ? (toAveraged(column, value) - mean) / deviation : 0;
}

const strongest = (traits, count) => leastBy(traits, ({ contrast }) => -Math.abs(contrast), count);

function shareContrast(share, against) {
  const plain = (share - against) / Math.sqrt(against * (1 - against)) || 0;
  return Math.min(plain, 2 * (Math.asin(Math.sqrt(share)) - Math.asin(Math.sqrt(against))));
}

// The level that the cells have most in excess.
function levelTrait(column, cells) {
  const excess = ([level, share]) => shareContrast(share, shareOfAll(column, level));
  const [level, share] = sharesOf(cells).reduce((best, pair) => (excess(pair) > excess(best) ? pair : best));
  return {
    subject: `${column.name}: ${column.names.get(level)}`.replace(/^(.{160}).+/su, "$1…"),
    direction: 3 * share >= 2 ? "mostly" : "more",
    value: percent(share),
    against: percent(shareOfAll(column, level)),
    contrast: excess([level, share]),
  };
}

function meanTrait(column, cells) {
  const mean = fromAveraged(column, meanOf(cells.map((cell) => toAveraged(column, cell))));
  const contrast = contrastOf(column, mean);
  return {
    subject: column.name,
    direction: (column.kind === "date" ? ["early", "late"] : ["low", "high"])[Number(contrast > 0)],
    value: inColumn(column, mean),
    against: inColumn(column, fromAveraged(column, (column.arcsinh ?? column).mean)),
    contrast,
  };
}

function traitsOf(some) {
  const traits = columns
    .filter((column) => column.isUsed || column.describes)
    .map((column) => [column, some.map(column.of).filter(isPresent)])
    .filter(([, cells]) => cells.length)
    .map(([column, cells]) => (column.levels ? levelTrait : meanTrait)(column, cells));
  const least = LEAST_CONTRAST * clamp(2 * (1 - some.length / rows.length), 1 / 3, 1);
  return strongest(traits, Infinity).map((trait) =>
    Math.abs(trait.contrast) < least ? { ...trait, direction: "usual" } : trait,
  );
}

// Such as "High in a and b. Mostly c: yes." The traits come strongest first.
function traitsInWords(traits, share) {
  if (share === 0) return "No row falls in it.";
  if (share >= 1) return "These are all the rows.";
  const notable = traits.filter(({ direction }) => direction !== "usual");
  const sentences = [...groupBy(notable, ({ direction }) => direction)].map(([direction, some]) => {
    const names = some.slice(0, 3).map(({ subject }) => subject);
    if (direction in LEVEL_LEADS) return `${LEVEL_LEADS[direction]} ${names.join("; ")}.`;
    return `${MEAN_LEADS[direction]} ${listed(some.length > names.length ? [...names, "others"] : names)}.`;
  });
  return sentences.join(" ") || "Close to all rows in every column.";
}
