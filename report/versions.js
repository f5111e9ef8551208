// What changed: between two versions, and across all of them.

const MOST_BARS = 8;
const HEADLINE = 0; // the first tier of changes

function subjectOf({ kind, id }, install) {
  const row = ["unit", "weapon"].includes(kind) && (findRow(`${kind}s`, install, id) ?? findRow(`${kind}s`, comparedInstall(), id));
  return row ? displayName(row) : id;
}

function gainChart(title, changes, install, colour) {
  if (changes.length === 0) return null;
  const largest = changes.sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain)).slice(0, MOST_BARS);
  const label = ({ dataIndex: i }) => `${shown(largest[i].old_value)} → ${shown(largest[i].new_value)}`;
  const box = chart(title.toLowerCase().replace(" ", "-"), title, {
    type: "bar",
    data: {
      labels: largest.map((change) => [subjectOf(change, install).slice(0, 22), `${change.key} ${signedPercent(change.percent)}`]),
      datasets: [{ data: largest.map(({ gain }) => Math.abs(gain)), backgroundColor: themeColour(colour), borderRadius: 3, maxBarThickness: 22 }],
    },
    options: {
      indexAxis: "y",
      scales: { x: { ticks: { maxRotation: 0, callback: (value) => `${shown(value)}%` } }, y: { grid: { display: false }, ticks: { autoSkip: false, font: { size: innerWidth > 600 ? 12 : 10 } } } },
      plugins: { legend: { display: false }, tooltip: { callbacks: { label } } },
    },
  });
  box.style.height = `${50 + 40 * largest.length}px`;
  return section(title, box);
}

function changeColumns(install) {
  const subject = (change) => {
    const unit = change.kind === "unit" && findRow("units", install, change.id);
    return unit ? [unitLink(unit), element("small", {}, unit.roster)] : [subjectOf(change, install), " ", element("small", {}, change.kind)];
  };
  const values = ({ key, change, old_value: old, new_value: value }) => (key === null ? change : `${shown(old)} → ${shown(value)}`);
  const percent = ({ percent, gain }) =>
    (percent === null ? "" : element("span", { class: gain !== null && (gain > 0 ? "up" : "down") }, gain !== null && (gain > 0 ? "buff " : "nerf "), signedPercent(percent)));
  return [
    { title: "What", class: "name", cell: subject }, { title: "Key", cell: ({ key }) => key ?? "" },
    { title: "Change", class: "prose", cell: values }, { title: "Percent", class: "number", cell: percent },
    { title: "Because of", key: "cause", class: "prose", absent: "" },
  ];
}

function changesPanel(install) {
  const old = comparedInstall().name;
  const total = rowsOf("pairs", install).find((pair) => pair.old === old).count;
  const title = `${old} → ${install.name}: ${shown(total)} ${total === 1 ? "change" : "changes"}`;
  if (total === 0) return [section(title, note("The game loads the same values from both."))];

  const all = rowsOf("changes", install).filter((change) => change.old === old);
  const headlines = all.filter(({ tier }) => tier === HEADLINE);
  const rank = ({ tier, kind }) => 3 * tier + ({ unit: 0, weapon: 1 }[kind] ?? 2);
  const listed = searched(all, (change) => [change.id, change.key, change.cause, subjectOf(change, install)])
    .sort((a, b) => rank(a) - rank(b) || collator.compare(subjectOf(a, install), subjectOf(b, install)) || collator.compare(a.id, b.id));
  return [
    element("div", { class: "columns" },
      gainChart("Largest buffs", headlines.filter(({ gain }) => gain > 0), install, "--up"),
      gainChart("Largest nerfs", headlines.filter(({ gain }) => gain < 0), install, "--down")),
    section(title, all.length < total && note(`This page holds the ${shown(all.length)} that matter most, and leaves out ${shown(total - all.length)}; rtsql diff has them all.`),
      controls(searchBox()), abridged(listed, (rows) => table("changes", changeColumns(install).filter(hasData(all)), rows))),
  ];
}

const versionsOf = (install) => installs.filter(({ game }) => game === install.game);

function historyPanel(install) {
  const choices = unitChoices(install);
  const changed = rowsOf("changes", install).filter(({ kind, tier }) => kind === "unit" && tier === HEADLINE).map(({ id }) => id);
  const ids = choices.map(([id]) => id);
  const id = chosen("unit", [...changed.filter((candidate) => ids.includes(candidate)), ...ids]);
  const versions = versionsOf(install).map((version) => ({ version: version.name, ...findRow("units", version, id) }));
  const varies = ({ key }) => new Set(versions.map((unit) => unit[key])).size > 1;
  const figures = FIGURES.filter(hasData(rosterUnits(install)));
  const key = chosen("figure", [...figures.filter(varies), ...figures].map((figure) => figure.key));
  const title = figures.find((figure) => figure.key === key)?.title ?? "Value";
  return [section(`${title} of ${displayName(findRow("units", install, id))}, version by version`,
    controls(picker("Roster", "roster", rostersOf(install)), picker("Unit", "unit", choices, id),
      picker("Value", "figure", figures.map((figure) => [figure.key, figure.title]), key)),
    chart("history", `${title} in each version`, {
      type: "line",
      data: { labels: versions.map(({ version }) => version), datasets: [{ label: title, data: versions.map((unit) => unit[key] ?? null), ...seriesStyle(0) }] },
      options: { scales: { x: { offset: true }, y: axis(title, { beginAtZero: true, grace: "5%" }) }, plugins: { legend: { display: false } } },
    }))];
}
