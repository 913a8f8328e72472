import uPlot from "/webjars/uplot/1.6.30/dist/uPlot.esm.js";
import { h } from "../lib/dom.js";

const HEIGHT_PIXELS = 190;
const AXIS_STYLE = {
  stroke: "#5d5b63",
  font: "12px Inter, system-ui, sans-serif",
  ticks: { show: false },
};

/**
 * Creates a time series chart that resizes with its container.
 * @param {string} description
 * @param {[string, string][]} lines each a label and a colour
 */
export function createChart(description, lines) {
  const container = h("div", { class: "chart", role: "img", "aria-label": description });
  const compactFormat = new Intl.NumberFormat(undefined, {
    notation: "compact",
    maximumFractionDigits: 1,
  });
  const plot = new uPlot(
    {
      width: 0,
      height: HEIGHT_PIXELS,
      legend: { show: false },
      cursor: { show: false },
      padding: [10, 24, 0, 0],
      scales: { y: { range: (_, __, max) => [0, Math.max(4, max * 1.1)] } },
      axes: [
        {
          ...AXIS_STYLE,
          size: 28,
          space: 100,
          grid: { show: false },
          values: (_, ticks) => ticks.map((second) => new Date(second * 1000).toLocaleTimeString()),
        },
        {
          ...AXIS_STYLE,
          size: 46,
          grid: { stroke: "#eeece8", width: 1 },
          values: (_, ticks) => ticks.map(compactFormat.format),
        },
      ],
      series: [
        {},
        ...lines.map(([label, stroke]) => ({
          label,
          stroke,
          width: 2,
          fill: `${stroke}14`,
          points: { show: true, size: 3, fill: stroke, filter: findIsolatedPoints },
        })),
      ],
    },
    [[], ...lines.map(() => [])],
    container,
  );
  new ResizeObserver(() =>
    plot.setSize({ width: container.clientWidth, height: HEIGHT_PIXELS }),
  ).observe(container);
  const legend = lines.map(([label, colour]) => {
    const legendItem = h("span", "legend-item", label);
    legendItem.style.setProperty("--legend-color", colour);
    return legendItem;
  });
  return {
    element: h("div", "", h("p", "actions hint", legend), container),
    /**
     * @param {number[]} seconds
     * @param {...(number | null)[]} values
     */
    setData: (seconds, ...values) => plot.setData([seconds, ...values]),
  };
}

/**
 * Returns the indexes of values whose neighbours are both null. No line shows them, so they are
 * drawn as points.
 * @param {uPlot} plot
 * @param {number} seriesIndex
 */
function findIsolatedPoints({ data }, seriesIndex) {
  const hasValue = Array.from(data[seriesIndex], (value) => value !== null);
  return hasValue.flatMap((isPresent, i) =>
    isPresent && !hasValue[i - 1] && !hasValue[i + 1] ? [i] : [],
  );
}
