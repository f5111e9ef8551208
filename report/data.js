// Unpacks the datasets that schema/report/ made. The page only looks figures up; SQL works them out.

const packed = JSON.parse(document.getElementById("data").textContent);
const installs = packed.installs;
const unpacked = new Map();

/** One install's rows of a dataset, as objects. */
function rowsOf(dataset, install) {
  const name = `${dataset} ${install.position}`;
  if (!unpacked.has(name)) {
    const columns = packed.columns[dataset].split(" ");
    const rows = (packed.runs[dataset] ?? [])
      .filter(([first, last]) => first <= install.position && install.position <= last)
      .map(([, , values]) => Object.fromEntries(columns.map((column, i) => [column, values[i]])));
    unpacked.set(name, rows);
  }
  return unpacked.get(name);
}

const has = (dataset) => (install) => rowsOf(dataset, install).length > 0;

/** A unit's ID, as the `properties` and `changes` views have it. */
const idOf = (row) => (row.roster ? `${row.roster}/${row.unit}` : row.unit);

/** The row with an ID, in any letter case. */
function findRow(dataset, install, id) {
  const name = `${dataset} ${install.position} by ID`;
  if (!unpacked.has(name)) {
    const entry = (row) => [(row.weapon ?? idOf(row)).toLowerCase(), row];
    unpacked.set(name, new Map(rowsOf(dataset, install).map(entry)));
  }
  return unpacked.get(name).get(id?.toLowerCase());
}

const collator = new Intl.Collator("en", { numeric: true });
const distinct = (values) => [...new Set(values)].filter((value) => value !== null).sort(collator.compare);
const displayName = (row) => row.name || row.unit || row.weapon || row.map;
