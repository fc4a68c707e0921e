// @ts-check
// The sites on a ring, with an arrow for each route that jobs take and a dot for a job on its way.

import { MOST_COLOURS, find, html, siteColour, svg } from "./dom.js";
import { counted, siteLabels } from "./format.js";
import { silent } from "./types.js";

/** @import { Route } from "./traffic.js" */
/** @typedef {{x: number, y: number}} Point */

const MOST_ARROWS = 60;
const MOST_DOTS = 40;
const MOST_LISTED = 3;
const FLIGHT_MILLIS = 1200;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class SiteMap {
  #arrows = svg("g", { class: "arrows" });
  #dots = svg("g");

  /** @param {string[]} names */
  constructor(names) {
    const few = names.length <= MOST_COLOURS;
    const ring = names.length === 1 ? 0 : 92;
    this.radius = few ? 27 : Math.min(9, (2.2 * ring) / names.length);
    const labels = siteLabels(names);
    this.places = new Map(
      names.map((name, index) => {
        const degrees = (360 * index) / names.length - (names.length === 2 ? 180 : 90);
        const angle = (degrees * Math.PI) / 180;
        const at = { x: ring * Math.cos(angle), y: ring * Math.sin(angle) };
        const colour = `var(${siteColour(index, names.length)})`;
        const drawn = this.#draw(name, labels[index], at, colour, few ? null : degrees);
        return [name, { at, colour, ...drawn }];
      }),
    );
    const heights = [...this.places.values()].map(({ at }) => at.y);
    const margin = few ? this.radius + 6 : 58;
    const top = Math.min(...heights) - margin;
    const map = find("#map", SVGSVGElement);
    map.setAttribute("viewBox", `-150 ${top} 300 ${Math.max(...heights) + margin - top}`);
    const tip = svg(
      "marker",
      {
        id: "tip",
        viewBox: "0 0 8 8",
        refX: 1,
        refY: 4,
        orient: "auto",
        markerUnits: "userSpaceOnUse",
        markerWidth: few ? 10 : 5,
        markerHeight: few ? 10 : 5,
      },
      svg("path", { d: "M0 0L8 4L0 8z" }),
    );
    map.append(tip, this.#arrows, this.#dots, ...[...this.places.values()].map(({ node }) => node));
    map.classList.toggle("many", !few);
  }

  /** @param {import("./types.js").Site[]} sites @param {Route[]} routes */
  show(sites, routes) {
    for (const site of sites) {
      const place = this.places.get(site.name);
      place?.node.setAttribute("class", `node ${site.state}`);
      place?.gauge.setAttribute("stroke-dasharray", `${silent(site) ? 0 : site.utilization} 1`);
    }
    this.#arrows.replaceChildren(
      ...routes.slice(0, MOST_ARROWS).flatMap(({ from, to, jobs }) => {
        const way = this.#way(from, to);
        const width = 0.8 + (this.radius / 6) * Math.sqrt(jobs / routes[0].jobs);
        return way ? [svg("path", { d: way.path, stroke: way.colour, "stroke-width": width })] : [];
      }),
    );
    find("#routes", HTMLElement).replaceChildren(
      ...routes
        .slice(0, MOST_LISTED)
        .map(({ from, to, jobs }) =>
          html("li", {}, html("span", {}, `${from} → ${to}`), html("b", {}, counted(jobs, "job"))),
        ),
    );
  }

  /** Under heavy traffic the dots are a sample; the arrows count every job.
   * @param {string} from @param {string} to */
  send(from, to) {
    if (stillness.matches || this.#dots.childElementCount >= MOST_DOTS) return;
    const way = this.#way(from, to);
    if (!way) return;
    const dot = svg("circle", { class: "dot", r: 1.5 + this.radius / 10, fill: way.colour });
    dot.style.offsetPath = `path("${way.path}")`;
    this.#dots.append(dot);
    const flight = dot.animate({ offsetDistance: ["0%", "100%"] }, FLIGHT_MILLIS);
    flight.onfinish = () => dot.remove();
  }

  /**
   * @param {string} name
   * @param {string} text its label
   * @param {Point} at
   * @param {string} colour
   * @param {number | null} degrees where its label points outward, or null for one inside
   */
  #draw(name, text, at, colour, degrees) {
    const r = this.radius;
    const gauge = svg("circle", {
      class: "gauge",
      r,
      pathLength: 1,
      stroke: colour,
      transform: "rotate(-90)",
    });
    const left = degrees !== null && degrees > 90;
    const label = svg(
      "text",
      degrees === null
        ? { "text-anchor": "middle" }
        : {
            "text-anchor": left ? "end" : "start",
            x: left ? -r - 4 : r + 4,
            transform: `rotate(${left ? degrees - 180 : degrees})`,
          },
      text,
    );
    const node = svg(
      "g",
      { transform: `translate(${at.x} ${at.y})` },
      svg("title", {}, name),
      svg("circle", { r }),
      gauge,
      label,
    );
    return { node, gauge };
  }

  /** A curve that bends right, so that opposite routes do not overlap. An external cloud has
   * no place on the ring, and appears only in the list.
   * @param {string} from @param {string} to */
  #way(from, to) {
    const start = this.places.get(from);
    const end = this.places.get(to);
    if (!start || !end) return null;
    const [a, b] = [start.at, end.at];
    const inward = this.places.size > MOST_COLOURS ? 0.2 : 0.5;
    const bend = {
      x: inward * (a.x + b.x) - 0.13 * (b.y - a.y),
      y: inward * (a.y + b.y) + 0.13 * (b.x - a.x),
    };
    const first = toward(a, bend, 1.2 * this.radius);
    const last = toward(b, bend, 1.3 * this.radius + 5);
    return {
      colour: start.colour,
      path: `M${first.x} ${first.y}Q${bend.x} ${bend.y} ${last.x} ${last.y}`,
    };
  }
}

/** @param {Point} from @param {Point} to @param {number} distance */
function toward(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}
