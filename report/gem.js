// @ts-check
// The panels of Gem RTS alone, from schema/report/gem.sql.

/** @param {{name: string, position: number}} install */
function penetrationPanel(install) {
  /** @type {{weapon: string, ammo: string, points: [number, number][]}[]} */
  const curves = rowsOf("penetration", install);
  const weapons = distinct(curves.map(({ weapon }) => weapon));
  const picked = [chosen("weapon", weapons), setting("rival")];
  const datasets = curves.filter(({ weapon }) => picked.includes(weapon)).map(({ weapon, ammo, points }, index) => ({
    label: `${weapon}, ${ammo}`, data: points.map(([x, y]) => ({ x, y })), showLine: true,
    borderDash: weapon === picked[0] ? [] : [6, 4], ...seriesStyle(index),
  }));
  return [section("Penetration against distance",
    controls(picker("Weapon", "weapon", weapons), picker("Compare with weapon", "rival", [["", "None"], ...weapons])),
    chart("penetration", "Penetration against distance, by ammunition", {
      type: "scatter", data: { datasets },
      options: { scales: { x: axis("Distance, m", { beginAtZero: true }), y: axis("Armour, mm", { beginAtZero: true }) } },
    }))];
}

gamePanels.push({ name: "penetration", title: "Penetration", suits: has("penetration"), draw: penetrationPanel });
