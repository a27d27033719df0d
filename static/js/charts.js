// Line, step and area charts in the site's look. <div class="chart" data-chart="ID"> draws the json_script with that id.
import { token } from "./dom.js";
import { formatNumber } from "./i18n.js";
import { formatTime } from "./times.js";

const DASHES = [[], [8, 4], [2, 4], [10, 4, 2, 4]];
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const drawn = new Map();

function seriesOptions(series, index, spec) {
  const colour = series.colour?.startsWith("--") ? token(series.colour) : series.colour || token("--accent");
  const kind = series.kind ?? spec.kind ?? "line";
  return {
    label: series.label,
    stroke: colour,
    width: 2,
    // Dashes tell many lines apart without their colours.
    dash: spec.series.length > 2 ? DASHES[index % DASHES.length].map((length) => length * devicePixelRatio) : [],
    fill: kind.includes("area") ? `${colour}26` : undefined,
    paths: kind.includes("step") ? uPlot.paths.stepped({ align: series.align ?? 1 }) : undefined,
    points: { show: spec.x.length === 1, size: 7, fill: colour },
    value: (_, value) => (value == null ? "–" : formatNumber(value)),
  };
}

function options(spec, width) {
  const axis = {
    stroke: token("--text-muted"),
    font: `12px ${token("--font-body")}`,
    grid: { stroke: token("--line"), width: 1 },
    ticks: { show: false },
  };
  const writeX = (value, style) => (spec.time ? formatTime(value * 1000, style) : formatNumber(value));
  const margin = spec.time ? 3600 : 1; // Round a lone point.
  const withinADay = spec.x.at(-1) - spec.x[0] < 86400;
  return {
    width,
    height: spec.height ?? 240,
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: Boolean(spec.time), range: spec.x.length === 1 ? [spec.x[0] - margin, spec.x[0] + margin] : undefined },
      y: { range: (_, low, high) => [Math.min(0, low ?? 0), Math.max(1, (high ?? 0) * 1.08)] },
    },
    axes: [
      {
        ...axis,
        size: 32,
        space: spec.time ? 120 : 50,
        incrs: spec.time ? undefined : WHOLE_STEPS,
        values: (_, ticks) => ticks.map((tick) => writeX(tick, withinADay ? "time" : "datetime")),
      },
      { ...axis, incrs: WHOLE_STEPS, values: (_, ticks) => ticks.map((tick) => formatNumber(tick, tick >= 1e5 ? { notation: "compact" } : undefined)) },
    ],
    series: [
      { label: spec.x_label ?? " ", value: (_, value) => (value == null ? "–" : writeX(value)) },
      ...spec.series.map((series, index) => seriesOptions(series, index, spec)),
    ],
  };
}

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const plot = drawn.get(target)?.plot;
    if (plot && target.clientWidth) plot.setSize({ width: target.clientWidth, height: plot.height });
  }
});

function erase(container) {
  drawn.get(container)?.plot.destroy();
  drawn.delete(container);
  resizes.unobserve(container);
}

function drawAll() {
  for (const container of drawn.keys()) if (!container.isConnected) erase(container);
  for (const container of document.querySelectorAll("[data-chart]")) {
    const source = document.getElementById(container.dataset.chart)?.textContent;
    if (!source || drawn.get(container)?.source === source) continue;
    erase(container);
    const spec = JSON.parse(source);
    const data = [spec.x, ...spec.series.map((series) => series.values)];
    drawn.set(container, { source, plot: new uPlot(options(spec, container.clientWidth || 300), data, container) });
    resizes.observe(container);
  }
}

document.addEventListener("planetwars:refreshed", drawAll);
document.addEventListener("htmx:afterSwap", drawAll);
document.fonts.ready.then(drawAll);
