// What each buildable unit gives for its cost.

/** Left alone, Chart.js starts at a power of ten, which squeezes close figures into a corner. */
function logAxis(title, values) {
  const [min, max] = [Math.min(...values) / 2, Math.max(...values) * 1.5];
  const round = max / min < 10 ? /^(0\.0*)?\d0*$/ : /^(0\.0*)?[125]0*$/;
  return axis(title, { type: "logarithmic", min, max, ticks: { callback: (value) => (round.test(value) ? shown(value) : null) } });
}

function costChart(install, key, title) {
  const points = rowsOf("buys", install)
    .map((buy) => ({ buy, unit: findRow("units", install, idOf(buy)) }))
    .filter(({ unit }) => unit[key] > 0 && Number.isFinite(unit[key] + unit.cost))
    .map(({ buy, unit }) => ({
      x: unit.cost, y: unit[key], id: idOf(unit), name: displayName(unit), side: unit.side ?? "Other",
      perCost: buy[`${key}_per_cost`], isOutlier: buy[`${key}_outlier`],
    }));
  if (points.length === 0) return null;

  const sides = distinct(rowsOf("units", install).map(({ side }) => side ?? "Other"));
  const datasets = sides
    .map((side, index) => ({ label: side, data: points.filter((point) => point.side === side), ...seriesStyle(index) }))
    .filter(({ data }) => data.length > 0);
  const scales = { x: logAxis("Cost", points.map(({ x }) => x)), y: logAxis(title, points.map(({ y }) => y)) };
  const label = ({ raw }) => `${raw.name}: ${shown(raw.y)} for ${shown(raw.x)} (${shown(raw.perCost)} per unit of cost)`;
  const onClick = (_, [hit]) => {
    if (hit) location.hash = fragmentWith({ tab: "units", unit: datasets[hit.datasetIndex].data[hit.index].id });
  };
  return section(`${title} against cost`,
    note("Buildable units. Up and to the left is a better buy; the best and the worst are named."),
    chart(`cost-${key}`, `${title} against cost, by side`, {
      type: "scatter", data: { datasets }, plugins: [outlierLabels],
      options: { onClick, scales, plugins: { tooltip: { callbacks: { label } } } },
    }));
}

const buysPanel = (install) => [costChart(install, "dps", "DPS"), costChart(install, "hit_points", "Hit points")];
