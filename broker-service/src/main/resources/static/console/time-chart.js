// @ts-check
// A line chart of the last minutes, against model time.

import uPlot from "../webjars/uplot/dist/uPlot.esm.js";
import { find } from "./dom.js";
import { clock } from "./format.js";

/**
 * @typedef {object} Sample
 * @property {number} time
 * @property {(number | null)[]} values one for each line; null leaves a gap
 * @property {string} [mark] names a change of policy
 * @property {boolean} [troubled] whether a site was silent
 */
/** @typedef {{label: string, colour: string, dashed?: boolean, filled?: boolean}} Line */

export const LOGARITHMIC = 3;

const HEIGHT = 170;
const LABEL_HEIGHT = 13;
const LABEL_MARGIN = 4;
const LABEL_ROWS = 4;
const MOST_SAMPLES = 300;
const LEAST_WALL_SECONDS = 30;
const TIME_STEPS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400, 432000,
  2592000,
];

/** Looked up at each drawing, so that the canvas follows the theme. @param {string} name */
const style = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();

export class TimeChart {
  /** @type {Sample[]} */
  #samples = [];

  /**
   * @param {string} selector
   * @param {readonly Line[]} lines
   * @param {(value: number) => string} format
   * @param {number} speed
   * @param {uPlot.Scale} scale
   */
  constructor(selector, lines, format, speed, scale) {
    const element = find(selector, HTMLElement);
    const axis = {
      font: `11px ${style("font-family")}`,
      stroke: () => style("--quiet"),
      grid: { stroke: () => style("--line"), width: 1 },
      ticks: { show: false },
    };
    this.lines = lines;
    this.plot = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        padding: [8, 20, 0, 0],
        legend: { markers: { stroke: (_, series) => `var(${lines[series - 1].colour})` } },
        cursor: { y: false, drag: { x: false, y: false } },
        scales: {
          x: {
            time: false,
            range: (_, first, last) => [first, Math.max(last, first + LEAST_WALL_SECONDS * speed)],
          },
          y: scale,
        },
        axes: [
          {
            ...axis,
            size: 26,
            space: 80,
            incrs: TIME_STEPS,
            grid: { show: false },
            values: (_, times) => times.map(clock),
          },
          {
            ...axis,
            size: 56,
            values: (_, splits) => splits.map(format),
            ...(scale.distr === LOGARITHMIC && { splits: decades, filter: (_, all) => all }),
          },
        ],
        series: [
          { label: "At", value: (_, time) => (time === null ? "–" : clock(time)) },
          ...lines.map((line) => seriesOf(line, format)),
        ],
        hooks: {
          drawAxes: [() => this.#annotate()],
          setCursor: [(plot) => plot.cursor.idx === null && this.#showLatest()],
        },
      },
      [[], ...lines.map(() => [])],
      element,
    );
    new ResizeObserver(() =>
      this.plot.setSize({ width: element.clientWidth, height: HEIGHT }),
    ).observe(element);
  }

  /** @param {Sample} sample */
  add(sample) {
    this.#samples = [...this.#samples.slice(1 - MOST_SAMPLES), sample];
    this.plot.setData([
      this.#samples.map(({ time }) => time),
      ...this.lines.map((_, line) => this.#samples.map(({ values }) => values[line] ?? null)),
    ]);
    if (typeof this.plot.cursor.idx !== "number") this.#showLatest();
  }

  /** Breaks the lines, so that none is drawn across a period without samples. */
  interrupt() {
    const last = this.#samples.at(-1);
    if (last?.values.length) this.#samples.push({ time: last.time, values: [] });
  }

  #showLatest() {
    if (this.#samples.length > 0) this.plot.setLegend({ idx: this.plot.data[0].length - 1 }, false);
  }

  #annotate() {
    const { ctx, bbox } = this.plot;
    const pixel = uPlot.pxRatio;
    /** @param {Sample} sample */
    const x = (sample) => Math.round(this.plot.valToPos(sample.time, "x", true));
    ctx.save();
    Object.assign(ctx, {
      font: `${11 * pixel}px ${style("font-family")}`,
      textAlign: "left",
      textBaseline: "top",
    });
    this.#samples.forEach((sample, index) => {
      if (sample.troubled && index > 0) {
        const left = x(this.#samples[index - 1]);
        ctx.fillStyle = style("--bad-wash");
        ctx.fillRect(left, bbox.top, x(sample) - left, bbox.height);
      }
    });
    ctx.fillStyle = style("--quiet");
    const marked = this.#samples.filter(({ mark }) => mark);
    const labels = marked.map((sample) => {
      ctx.fillRect(x(sample), bbox.top, pixel, bbox.height);
      const text = sample.mark ?? "";
      const width = ctx.measureText(text).width + 2 * LABEL_MARGIN * pixel;
      const fits = x(sample) + width <= bbox.left + bbox.width;
      const left = fits ? x(sample) : Math.max(bbox.left, x(sample) - width);
      return { text, left, right: left + width };
    });
    // The newest come first, and keep their labels if there are too many.
    inRows(labels.reverse()).forEach((row, index) => {
      const top = bbox.top + (2 + LABEL_HEIGHT * index) * pixel;
      for (const { text, left } of row) ctx.fillText(text, left + LABEL_MARGIN * pixel, top);
    });
    ctx.restore();
  }
}

/** Puts each label in the first row where it overlaps no other, and leaves it out if there is none.
 * @template {{left: number, right: number}} Label @param {Label[]} labels */
function inRows(labels) {
  /** @type {Label[][]} */
  const rows = Array.from({ length: LABEL_ROWS }, () => []);
  for (const label of labels) {
    rows
      .find((row) => row.every(({ left, right }) => right <= label.left || left >= label.right))
      ?.push(label);
  }
  return rows;
}

/** @param {uPlot} _ @param {number} __ @param {number} least @param {number} most */
function decades(_, __, least, most) {
  const count = 1 + Math.round(Math.log10(most / least));
  return Array.from({ length: count }, (_, step) => least * 10 ** step);
}

/** @param {Line} line @param {(value: number) => string} format @returns {uPlot.Series} */
function seriesOf({ label, colour, dashed, filled }, format) {
  return {
    label,
    class: dashed ? "dashed" : "solid",
    stroke: () => style(colour),
    fill: filled ? () => `${style(colour)}14` : undefined,
    width: dashed ? 1.25 : 2,
    dash: dashed ? [4 * uPlot.pxRatio, 3 * uPlot.pxRatio] : undefined,
    points: { show: false },
    value: (_, value) => (value === null || value === undefined ? "–" : format(value)),
  };
}
