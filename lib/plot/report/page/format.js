// Numbers and lists as words, and elements. Users' text only ever enters the page as text nodes.

const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const byId = (id) => document.getElementById(id);

// `kind` is a tag and its classes, such as "p.note". Children that are null or false are left out.
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  return fill(made, ...children);
}

function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== null && child !== false));
  return parent;
}

const button = (kind, onclick, ...children) => Object.assign(element(`button${kind}`, children), { onclick });

// Text that may lose its end to an ellipsis, and so is also its own tooltip.
const clipped = (text) => Object.assign(element("span.clipped", text), { title: text });

// A name that may wrap after an underscore, as it would after a space.
const breakable = (text) => text.split(/(?<=_)/).map((part) => [part, element("wbr")]);

function scrollingTable(name, heads, lines) {
  const head = element("thead", element("tr", heads));
  const body = element(
    "tbody",
    lines.map((cells) => element("tr", cells)),
  );
  const scroller = element("div.scroller", element("table", head, body));
  return Object.assign(scroller, { tabIndex: 0, role: "region", ariaLabel: name });
}

const whole = (count) => Math.round(count).toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
const listed = (words) => new Intl.ListFormat("en-GB").format(words);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

// Never rounds some to none, or most to all.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

function rounded(value, digits = 3) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(digits - 1);
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

const DAY_SECONDS = 86_400;

// Days since 1970, with the time of day if that is wanted and there is one.
function dateText(days, withTime) {
  const seconds = Math.round(days * DAY_SECONDS);
  const date = new Date(1000 * seconds);
  if (Number.isNaN(date.getTime())) return "–";
  const [day, time] = date.toISOString().split("T");
  return withTime && seconds % DAY_SECONDS ? `${day} ${time.slice(0, seconds % 60 ? 8 : 5)}` : day;
}

// With enough digits to tell the values of that column apart, however far from zero they lie.
function inColumn(column, value, digits = 3) {
  if (column.kind === "date" && value !== null)
    return dateText(Math.round(value * 1440) / 1440, column.most - column.least < 10);
  const extra = Math.floor(Math.log10(Math.abs(value) / (column.most - column.least)));
  return rounded(value, Number.isFinite(extra) ? clamp(digits + extra, digits, 15) : digits);
}

// A level or a date as text, and a number as it is.
function cellOf(column, value) {
  if (value === null) return null;
  if (column.levels) return column.names.get(value);
  return column.kind === "date" ? dateText(value, true) : value;
}

function cellText(column, value) {
  const cell = cellOf(column, value) ?? "missing";
  return typeof cell === "string" ? cell : inColumn(column, cell, 6);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The `count` items of least finite cost, in order.
function leastBy(items, costOf, count) {
  const costs = items
    .map((item) => ({ item, cost: costOf(item) }))
    .filter(({ cost }) => Number.isFinite(cost));
  return costs
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .map(({ item }) => item);
}
