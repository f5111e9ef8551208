// Charts in the page's colours. Series differ in shape too, and never only as red and green.

const SERIES_COLOURS = ["#2b83cb", "#e69f00", "#b565a7", "#009e8e", "#7a869a", "#d55e00", "#56b4e9"];
const SERIES_SHAPES = ["circle", "triangle", "rect", "rectRot", "rectRounded"];
const pendingCharts = [];

const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function seriesStyle(index) {
  const colour = SERIES_COLOURS[index % SERIES_COLOURS.length];
  const pointStyle = SERIES_SHAPES[index % SERIES_SHAPES.length];
  return { borderColor: colour, backgroundColor: `${colour}b0`, pointStyle, pointRadius: 4, pointHoverRadius: 7 };
}

const axis = (text, options) => ({ title: { display: true, text }, ...options });

/** A canvas, which drawCharts() fills once it is on the page. */
function chart(id, description, configuration) {
  const canvas = element("canvas", { id, role: "img", "aria-label": description });
  pendingCharts.push([canvas, configuration]);
  return element("div", { class: "chart" }, canvas);
}

function drawCharts() {
  Object.values(Chart.instances).forEach((old) => old.destroy());
  Object.assign(Chart.defaults, {
    animation: false, maintainAspectRatio: false, color: themeColour("--muted"), borderColor: themeColour("--rule"),
  });
  Chart.defaults.font.family = "system-ui, sans-serif";
  Object.assign(Chart.defaults.plugins.legend.labels, { usePointStyle: true, boxHeight: 8 });
  for (const [canvas, configuration] of pendingCharts.splice(0)) new Chart(canvas, configuration);
}

/** Writes the name beside each point that is an outlier, moving down past names already written. */
const outlierLabels = {
  id: "outlierLabels",
  afterDatasetsDraw(drawn) {
    const { ctx, chartArea } = drawn;
    const taken = [];
    ctx.save();
    Object.assign(ctx, { font: "12px system-ui", fillStyle: themeColour("--text"), strokeStyle: themeColour("--surface"), lineWidth: 3 });
    drawn.data.datasets.forEach((dataset, series) => dataset.data.forEach((point, index) => {
      if (!point.isOutlier || !drawn.isDatasetVisible(series)) return;
      const at = drawn.getDatasetMeta(series).data[index];
      const width = ctx.measureText(point.name).width;
      const box = { x: at.x + 8 + width < chartArea.right ? at.x + 8 : at.x - 8 - width, y: at.y + 4, width };
      const overlaps = (other) => Math.abs(other.y - box.y) < 13 && other.x < box.x + width && box.x < other.x + other.width;
      while (taken.some(overlaps)) box.y += 13;
      taken.push(box);
      ctx.strokeText(point.name, box.x, box.y);
      ctx.fillText(point.name, box.x, box.y);
    }));
    ctx.restore();
  },
};
