// The table of units, and their cards.

const FIGURES = [
  ["cost", "Cost"], ["hit_points", "Hit points"], ["dps", "DPS"], ["range", "Range"],
  ["speed", "Speed"], ["sight", "Sight"], ["build_time", "Build time"],
].map(([key, title]) => ({ key, title, class: "number" }));

const WEAPON_FIGURES = [["damage", "Damage"], ["burst", "Burst"], ["reload_s", "Reload, s"], ["range", "Range"], ["dps", "DPS"]]
  .map(([key, title]) => ({ key, title, class: "number" }));

function rostersOf(install) {
  const units = rowsOf("units", install);
  const usual = new Set(units.filter((unit) => unit.default_roster).map(({ roster }) => roster));
  return distinct(units.map(({ roster }) => roster)).sort((a, b) => usual.has(b) - usual.has(a));
}

function rosterUnits(install) {
  const roster = chosen("roster", rostersOf(install)) ?? null;
  return rowsOf("units", install).filter((unit) => unit.roster === roster);
}

const unitChoices = (install) =>
  rosterUnits(install)
    .map((unit) => [idOf(unit), displayName(unit) === unit.unit ? unit.unit : `${unit.name} (${unit.unit})`])
    .sort((a, b) => collator.compare(a[1], b[1]));

const unitLink = (unit) => linkThen("card-unit", { tab: "units", unit: idOf(unit) }, nameAndId(unit, unit.unit));

function originOf(unit, unitLine, [, , source, line, file]) {
  if (line === null) return source === "engine" ? "worked out" : source;
  const place = file ? `${file}:${line}` : `${unit.file}:${unitLine + line}`;
  return source === "file" ? place : `${source}, ${place}`;
}

function cardWeapons(install, id) {
  const weapons = (findRow("mounts", install, id)?.weapons ?? [])
    .map(([slot, weapon]) => ({ weapon, ...findRow("weapons", install, weapon), slot }))
    .sort((a, b) => (a.role === "death") - (b.role === "death"));
  const name = (weapon) => [displayName(weapon), " ", element("small", {}, weapon.slot)];
  const columns = [{ title: "Weapon", class: "name", cell: name }, ...WEAPON_FIGURES.filter(hasData(weapons))];
  return weapons.length > 0 ? [element("h3", {}, "Weapons"), table(null, columns, weapons)] : [];
}

function cardBuilders(install, id) {
  const row = findRow("builders", install, id);
  const builders = (row?.builders ?? []).map((builder) => findRow("units", install, builder)).filter(Boolean);
  const links = builders.flatMap((builder, i) => [i > 0 && ", ", unitLink(builder)]).flat();
  return builders.length > 0 ? [element("h3", {}, row.heading), element("p", {}, links)] : [];
}

function card(install, unit, name) {
  const id = idOf(unit);
  const line = findRow("lines", install, id).line;
  const { values, others } = findRow("properties", install, id);
  const measure = (key) => rowsOf("measures", install).find((row) => row.key === key)?.unit;
  const close = linkThen(name === "unit" ? `row-${id}` : "pick-versus", { [name]: null, versus: null }, "Close");
  const columns = [
    { title: "Key", cell: ([key]) => key },
    { title: "Value", class: "number", cell: ([, value]) => shown(value) },
    { title: "", cell: ([key]) => element("small", {}, measure(key)) },
    { title: "From", class: "prose", cell: (value) => element("small", {}, originOf(unit, line, value)) },
  ];
  return element("section", { id: `card-${name}`, tabindex: -1 },
    element("div", { class: "card-title" }, element("h2", {}, nameAndId(unit, unit.unit)), close),
    note([unit.side, unit.kind, unit.armor && `${unit.armor} armour`, unit.buildable === 0 && "not buildable"].filter(Boolean).join(" · ")),
    name === "unit" && controls(picker("Compare with unit", "versus", [["", "None"], ...unitChoices(install)])),
    cardWeapons(install, id), cardBuilders(install, id),
    element("h3", {}, "Where each value comes from"), table(null, columns, values),
    others > 0 && note(`${shown(others)} other ${others === 1 ? "key is" : "keys are"} not shown; rtsql explain has them all.`));
}

function cards(install) {
  const [unit, versus] = ["unit", "versus"].map((name) => findRow("units", install, setting(name)));
  if (!unit) return [];
  const pair = [unit, versus].filter(Boolean);
  const name = { title: "Unit", class: "name", cell: displayName };
  return [
    versus && section("Side by side", table("side-by-side", [name, ...FIGURES.filter(hasData(pair))], pair)),
    element("div", { class: "columns" }, card(install, unit, "unit"), versus && card(install, versus, "versus")),
  ];
}

/** Unknown figures come last in either direction. */
function sortedUnits(units, column, descending) {
  const valueOf = (unit) => (column === "name" ? displayName(unit) : unit[column] ?? null);
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  return units.sort((first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    return (a === null) - (b === null) || (descending ? compare(b, a) : compare(a, b));
  });
}

function unitsPanel(install) {
  const all = rosterUnits(install);
  const [sides, kinds] = ["side", "kind"].map((key) => all.map((unit) => unit[key]));
  const [isOfSide, isOfKind, isAsBuildable] = [filterOf("side", sides), filterOf("kind", kinds), filterOf("buildable", ["0", "1"])];
  const units = searched(all, (unit) => [unit.unit, unit.name])
    .filter((unit) => isOfSide(unit.side) && isOfKind(unit.kind) && isAsBuildable(String(unit.buildable)));

  const sort = setting("sort") ?? "name";
  const sortable = (column) => {
    const order = sort === column.key ? "ascending" : sort === `-${column.key}` && "descending";
    const descendsNext = order ? order === "ascending" : column.class === "number";
    const heading = link({ sort: (descendsNext ? "-" : "") + column.key }, column.title);
    heading.id = `sort-${column.key}`;
    return { ...column, heading, sort: order };
  };
  const columns = [
    { key: "name", title: "Unit", class: "name", cell: (unit) => Object.assign(unitLink(unit), { id: `row-${idOf(unit)}` }) },
    { key: "side", title: "Side", class: "on-wide" }, { key: "kind", title: "Kind", class: "on-wide" }, ...FIGURES,
  ].filter(hasData(all)).map(sortable);

  return [cards(install), section(`${shown(units.length)} ${units.length === 1 ? "unit" : "units"}`,
    controls(searchBox(), picker("Roster", "roster", rostersOf(install)), filterPicker("Side", "side", sides),
      filterPicker("Kind", "kind", kinds), picker("Buildable", "buildable", [["", "Either"], ["1", "Yes"], ["0", "No"]])),
    abridged(sortedUnits(units, sort.replace("-", ""), sort.startsWith("-")), (rows) => table("units", columns, rows)))];
}
