// The pickers and tabs, and redrawing when the fragment changes.

const GAMES = {
  ta: "Total Annihilation", tak: "Total Annihilation: Kingdoms", ts: "Tiberian Sun",
  ra2: "Red Alert 2", yr: "Yuri's Revenge", gem: "Gem RTS",
};

/** A panel is offered only for an install that has rows in each of its datasets. */
const PANELS = [
  { name: "units", title: "Units", needs: ["units"], draw: unitsPanel },
  { name: "cost", title: "Value for cost", needs: ["buys"], draw: buysPanel },
  { name: "damage", title: "Damage", needs: ["damage"], draw: damagePanel },
  { name: "penetration", title: "Penetration", needs: ["penetration"], draw: penetrationPanel },
  { name: "changes", title: "Patch notes", needs: ["pairs"], draw: changesPanel },
  { name: "history", title: "History", needs: ["pairs", "units"], draw: historyPanel },
  { name: "maps", title: "Maps", needs: ["maps"], draw: mapsPanel },
  { name: "diagnostics", title: "Diagnostics", needs: ["diagnostics"], draw: diagnosticsPanel },
];

const fill = (id, children) => document.getElementById(id).replaceChildren(...children.flat(2).filter(Boolean));

function tab(panel, isCurrent) {
  const href = fragmentWith({ tab: panel.name, search: null, all: null });
  return element("a", { href, id: `tab-${panel.name}`, "aria-current": isCurrent && "page" }, panel.title);
}

function drawPage() {
  const install = currentInstall();
  const panels = PANELS.filter(({ needs }) => needs.every((dataset) => rowsOf(dataset, install).length > 0));
  const current = panels.find(({ name }) => name === setting("tab")) ?? panels[0];
  const names = (list) => list.map(({ name }) => name);
  document.title = `${install.name}: balance report`;
  fill("title", [install.name]);
  fill("game", [`${GAMES[install.game]} · balance report`]);
  fill("pickers", [
    picker("Version", "install", names(installs), install.name),
    picker("Compared with", "with", names(comparableInstalls()), comparedInstall()?.name),
  ]);
  fill("tabs", panels.map((panel) => tab(panel, panel === current)));
  fill("panel", current?.draw(install) ?? [note("This install has no units, weapons or maps.")]);
  drawCharts();
}

/** Redraws everything, and leaves the keyboard where it was or on the card that it opened. */
function render() {
  const { id, selectionStart, dataset } = document.activeElement;
  drawPage();
  const focused = document.getElementById(dataset.opens ? "card-unit" : id);
  focused?.focus();
  if (typeof selectionStart === "number") focused?.setSelectionRange(selectionStart, selectionStart);
}

if (installs.length > 0) {
  addEventListener("hashchange", render);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
  render();
} else {
  fill("panel", [note("The database has no installs.")]);
}
