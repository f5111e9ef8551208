// The pickers and tabs, and redrawing when the fragment changes.

const hasHistory = (install) => has("units")(install) && versionsOf(install).length > 1;

/** A panel is offered only for an install that has something to show in it. */
const PANELS = [
  { name: "units", title: "Units", suits: has("units"), draw: unitsPanel },
  { name: "cost", title: "Value for cost", suits: has("buys"), draw: buysPanel },
  { name: "damage", title: "Damage", suits: has("damage"), draw: damagePanel },
  ...gamePanels,
  { name: "changes", title: "Patch notes", suits: has("pairs"), draw: changesPanel },
  { name: "history", title: "History", suits: hasHistory, draw: historyPanel },
  { name: "maps", title: "Maps", suits: has("maps"), draw: mapsPanel },
  { name: "diagnostics", title: "Diagnostics", suits: has("diagnostics"), draw: diagnosticsPanel },
];

const fill = (id, children) => document.getElementById(id).replaceChildren(...children.flat(2).filter(Boolean));

function tab(panel, isCurrent) {
  const href = fragmentWith({ tab: panel.name, search: null, all: null });
  return element("a", { href, id: `tab-${panel.name}`, "aria-current": isCurrent && "page" }, panel.title);
}

function drawPage() {
  const install = currentInstall();
  const panels = PANELS.filter(({ suits }) => suits(install));
  const current = panels.find(({ name }) => name === setting("tab")) ?? panels[0];
  const names = (list) => list.map(({ name }) => name);
  document.title = `${install.name}: balance report`;
  fill("title", [install.name]);
  fill("game", [`${install.title} · balance report`]);
  fill("pickers", [
    picker("Version", "install", names(installs), install.name),
    picker("Compared with", "with", names(comparableInstalls()), comparedInstall()?.name),
  ]);
  fill("tabs", panels.map((panel) => tab(panel, panel === current)));
  fill("panel", current?.draw(install) ?? [note("This install has no units, weapons or maps.")]);
  drawCharts();
}

/** Redraws everything. The keyboard stays where it was, or goes to the ID that a link names as `data-then`. */
function render() {
  const { id, selectionStart, dataset } = document.activeElement;
  drawPage();
  const focused = document.getElementById(dataset.then ?? id) ?? (dataset.then && document.getElementById("search"));
  focused?.focus();
  if (typeof selectionStart === "number") focused?.setSelectionRange(selectionStart, selectionStart);
}

/** Safari does not focus a clicked link, and no browser reports a fragment that stays the same. */
function followLink(event) {
  const anchor = event.target.closest("a[data-then]");
  anchor?.focus();
  if (anchor?.hash !== location.hash) return;
  event.preventDefault();
  render();
}

if (installs.length > 0) {
  addEventListener("hashchange", render);
  addEventListener("click", followLink);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
  render();
} else {
  fill("panel", [note("The database has no installs.")]);
}
