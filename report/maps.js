// Start positions. Both directions share one scale, and a bar under each drawing gives it.

const TEAM_COLOURS = ["#1f6fb2", "#b45309", "#8e4585", "#556070"];

function mapFigure(map, install) {
  const range = (axis) => [Math.min, Math.max].map((extreme) => extreme(...map.starts.map((start) => start[axis])));
  const [[left, right], [top, bottom]] = [range(1), range(2)];
  const span = Math.max(right - left, bottom - top) || 1;
  const scale = 70 / span;
  const teams = distinct(map.starts.map(([, , , team]) => team));
  const markers = map.starts.flatMap(([slot, x, z, team]) => {
    const at = { x: 50 + (x - (left + right) / 2) * scale, y: 45 + (z - (top + bottom) / 2) * scale };
    const fill = TEAM_COLOURS[Math.max(teams.indexOf(team), 0) % TEAM_COLOURS.length];
    const tip = () => element("title", {}, `${shown(x)}, ${shown(z)}${team ? `, team ${team}` : ""}`);
    return [element("circle", { cx: at.x, cy: at.y, r: 5.5, fill }, tip()), element("text", { ...at, class: "slot" }, slot + 1, tip())];
  });
  const bar = 10 ** Math.floor(Math.log10(span * 0.7));
  const measure = install.map_unit ?? "";
  return element("figure", {},
    element("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": `${map.starts.length} start positions` }, markers,
      element("line", { x1: 5, x2: 5 + bar * scale, y1: 94, y2: 94 }), element("text", { x: 8 + bar * scale, y: 96 }, `${shown(bar)} ${measure}`)),
    element("figcaption", {}, displayName(map), note(`${map.starts.length} starts · schema ${map.schema}`)));
}

function mapsPanel(install) {
  const maps = searched(rowsOf("maps", install), (map) => [map.map, map.name]).sort((a, b) => collator.compare(displayName(a), displayName(b)));
  const draw = (rows) => element("div", { class: "maps" }, rows.map((map) => mapFigure(map, install)));
  return [section("Start positions", controls(searchBox()), abridged(maps, draw, 48))];
}
