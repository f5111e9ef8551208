// Building blocks. Text from game files only ever becomes a text node or an attribute's value.

const FIRST_ROWS = 150;
const SVG_TAGS = ["svg", "circle", "line", "text", "title"];

function element(tag, attributes, ...children) {
  const node = SVG_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return node;
}

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });
const shown = (value) => (typeof value === "number" ? numbers.format(value) : value ?? "–");
const signedPercent = (percent) => `${percent > 0 ? "+" : ""}${shown(percent)}%`;

const link = (changes, ...children) => element("a", { href: fragmentWith(changes) }, ...children);
const linkThen = (id, changes, ...children) => element("a", { href: fragmentWith(changes), "data-then": id }, ...children);
const note = (...children) => element("p", { class: "note" }, ...children);
const section = (title, ...children) => element("section", {}, title && element("h2", {}, title), ...children);
const controls = (...children) => element("div", { class: "controls" }, ...children);

/** A display name, with the ID beside it where that says more. */
const nameAndId = (row, id) => [displayName(row), " ", displayName(row) !== id && element("small", {}, id)];

/** A drop-down list for a setting, left out if there is no choice. A choice is a value or [value, text]. */
function picker(label, name, choices, value = setting(name) ?? "") {
  const options = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  if (options.filter(([option]) => option).length < (name === "with" ? 1 : 2)) return null;
  const change = (event) => (location.hash = fragmentWith({ [name]: event.target.value }));
  const option = ([option, text]) => element("option", { value: option, selected: option === value }, text);
  return element("label", {}, label, element("select", { id: `pick-${name}`, change }, options.map(option)));
}

const filterPicker = (label, name, values) => picker(label, name, [["", "All"], ...distinct(values)]);

/** Whether a value passes such a picker. A setting left over from another install filters nothing. */
function filterOf(name, values) {
  const wanted = values.includes(setting(name)) ? setting(name) : null;
  return (value) => wanted === null || value === wanted;
}

function searchBox() {
  const input = (event) => {
    history.replaceState(null, "", fragmentWith({ search: event.target.value }));
    if (!event.isComposing) render();
  };
  return element("label", {}, "Search", element("input", { id: "search", type: "search", value: setting("search"), input }));
}

function searched(rows, textsOf) {
  const wanted = (setting("search") ?? "").toLowerCase();
  return rows.filter((row) => textsOf(row).some((text) => text?.toLowerCase().includes(wanted)));
}

/** A column is {title, key or cell(row), class, style(row), heading, sort, absent}. */
function table(id, columns, rows) {
  const cell = (row) => (column) =>
    element("td", { class: column.class, style: column.style?.(row) }, column.cell?.(row) ?? shown(row[column.key] ?? column.absent));
  const heading = (column) =>
    element("th", { scope: "col", class: column.class, "aria-sort": column.sort }, column.heading ?? column.title);
  return element("div", { class: "scroller", tabindex: 0 },
    element("table", { id },
      element("thead", {}, element("tr", {}, columns.map(heading))),
      element("tbody", {}, rows.map((row) => element("tr", {}, columns.map(cell(row)))))));
}

/** Draws the first rows, with a link to the rest. */
function abridged(rows, draw, count = FIRST_ROWS) {
  if (rows.length === 0) return [note("Nothing matches.")];
  if (setting("all") || rows.length <= count) {
    const drawn = draw(rows);
    const firstOfRest = drawn.querySelectorAll("tbody tr, figure")[count];
    if (firstOfRest) Object.assign(firstOfRest, { id: "rest", tabIndex: -1 });
    return [drawn];
  }
  return [draw(rows.slice(0, count)), note(linkThen("rest", { all: "1" }, `Show all ${shown(rows.length)}`))];
}

const hasData = (rows) => (column) => column.cell || rows.some((row) => row[column.key] !== null);
