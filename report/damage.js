// What weapons do to armour.

function damagePanel(install) {
  const targets = [...rowsOf("targets", install)].sort((a, b) => a.rank - b.rank);
  const weapons = rowsOf("damage", install)
    .map((row) => ({ ...findRow("weapons", install, row.weapon), ...row }))
    .sort((a, b) => collator.compare(displayName(a), displayName(b)));
  const heat = (rank) => ({ by_rank: damages }) =>
    damages[rank] > 0 && `background: rgb(var(--heat) / ${(0.5 * damages[rank]) / Math.max(...Object.values(damages))})`;
  const columns = [
    { title: "Weapon", class: "name", cell: (weapon) => nameAndId(weapon, weapon.weapon) },
    ...targets.map(({ target, rank }) => ({
      title: target, class: "number", style: heat(rank), cell: ({ by_rank: damages }) => shown(damages[rank] ?? ""),
    })),
  ];
  const blanks = targets.some(({ target }) => target === "default") && " An empty cell takes the default.";
  return [section("Damage of one hit",
    note("The stronger the colour, the nearer to that weapon's best.", blanks), controls(searchBox()),
    abridged(searched(weapons, (weapon) => [weapon.weapon, weapon.name]), (rows) => table("damage", columns, rows)))];
}

function penetrationPanel(install) {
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
