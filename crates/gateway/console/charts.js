// Charts over the steps of a stretch of time.

import { h, put, sum, svg } from "./dom.js";

const TICKS = 4;
const LABELS = 6;
const percent = (share) => `${100 * share}%`;

/** The least round number that is a whole multiple of the ticks and no less than `most`. */
function roundUp(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most / TICKS, 1)));
  return TICKS * unit * [1, 2, 3, 5, 10].find((step) => TICKS * unit * step >= most);
}

/** Axes around `marks`, and a line that reads out the step under the pointer or the arrow keys. */
function frame({ title, labels, ticks, describe }, marks) {
  const width = 1 / labels.length;
  const cursor = svg("rect", { class: "cursor", width: 0, height: "100%" });
  const readout = h("p.readout", { "aria-live": "polite" });
  let current = labels.length;
  const point = (step) => {
    current = Math.min(Math.max(step, 0), labels.length - 1);
    cursor.setAttribute("x", percent(current * width));
    cursor.setAttribute("width", percent(width));
    put(readout, h("strong", labels[current]), describe(current));
  };
  const leave = () => {
    cursor.setAttribute("width", 0);
    put(readout);
  };
  const height = (at) => percent(1 - at / (ticks.length - 1));
  const every = Math.ceil(labels.length / LABELS);
  const plot = svg(
    "svg",
    {
      role: "img",
      "aria-label": `${title}. The arrow keys read each step.`,
      tabindex: 0,
      onpointermove: (event) => {
        const box = plot.getBoundingClientRect();
        point(Math.floor((event.clientX - box.left) / box.width / width));
      },
      onkeydown: ({ key }) => key.startsWith("Arrow") && point(current + (key === "ArrowLeft" ? -1 : 1)),
      onfocus: () => point(current),
      onpointerleave: leave,
      onblur: leave,
    },
    cursor,
    ticks.map((tick, at) => [
      svg("line", { class: "grid", x1: 0, x2: "100%", y1: height(at), y2: height(at) }),
      svg("text", { x: -8, y: height(at), dy: 4, "text-anchor": "end" }, tick),
    ]),
    labels.map((label, at) => at % every === 0 && svg("text", { x: percent((at + 0.5) * width), y: "100%", dy: 18, "text-anchor": "middle" }, label)),
    marks,
  );
  return h("div.chart", plot, readout);
}

/** Stacked bars. Each of `series` is a name, which is also its class, and a count for each step. */
export function bars(title, labels, series) {
  const most = roundUp(Math.max(...labels.map((_, at) => sum(series.map(([, counts]) => counts[at])))));
  const stack = (_, at) => {
    let top = 1;
    return series.map(([name, counts]) => {
      const height = counts[at] / most;
      top -= height;
      const [x, width] = [at + 0.14, 0.72].map((steps) => percent(steps / labels.length));
      return height > 0 && svg("rect", { class: `bar ${name}`, x, width, y: percent(top), height: percent(height) });
    });
  };
  const compact = new Intl.NumberFormat([], { notation: "compact" });
  const ticks = Array.from({ length: TICKS + 1 }, (_, at) => compact.format((most * at) / TICKS));
  const describe = (at) => series.map(([name, counts]) => h(`span.key.${name}`, `${name} ${counts[at].toLocaleString()}`));
  return frame({ title, labels, ticks, describe }, labels.map(stack));
}

/** Lines on a scale of powers of ten. Each of `series` is a name, a class, and a value or nothing for each step. */
export function lines(title, labels, series, format) {
  const powers = series.flatMap(([, , values]) => values.filter(Boolean).map(Math.log10));
  const low = Math.floor(Math.min(...powers));
  const span = Math.max(Math.ceil(Math.max(...powers)) - low, 1);
  const x = (at) => percent((at + 0.5) / labels.length);
  const y = (value) => percent(1 - (Math.log10(value) - low) / span);
  const line = ([, kind, values]) => {
    const points = values.flatMap((value, at) => (value ? [[x(at), y(value)]] : []));
    if (points.length === 1) return svg("circle", { class: `dot ${kind}`, cx: points[0][0], cy: points[0][1], r: 3.5 });
    return points.slice(1).map(([x2, y2], at) => svg("line", { class: `line ${kind}`, x1: points[at][0], y1: points[at][1], x2, y2 }));
  };
  const ticks = Array.from({ length: span + 1 }, (_, at) => format(10 ** (low + at)));
  const describe = (at) => series.map(([, kind, values]) => values[at] && h("span", { class: `key ${kind}` }, format(values[at])));
  return frame({ title, labels, ticks, describe }, series.map(line));
}
