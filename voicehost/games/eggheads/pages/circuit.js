// The Eggheads board: one circuit of any number of spaces, on which the start is also the finish.

import { classes, svg } from "./dom.js";

const OUTER = 100;
const INNER = 69;
const MIDDLE = (OUTER + INNER) / 2;
const LANES = { eggheads: OUTER + 3, challengers: INNER - 4 };
const MOST_NUMBERS = 36;
const MOST_SPACES_DRAWN = 180;
const EGG = "M0-14C6.5-14 11-3.5 11 3A11 11 0 0 1-11 3C-11-3.5-6.5-14 0-14z";

function point(radius, turns) {
  const angle = turns * 2 * Math.PI;
  return [(radius * Math.sin(angle)).toFixed(2), (-radius * Math.cos(angle)).toFixed(2)];
}

function space(number, spaces, stride) {
  const reach = Math.min(stride / spaces / 2, 0.2499);
  const [from, to] = [number / spaces - reach, number / spaces + reach];
  const outline = `M${point(OUTER, from)}A${OUTER} ${OUTER} 0 0 1 ${point(OUTER, to)}
    L${point(INNER, to)}A${INNER} ${INNER} 0 0 0 ${point(INNER, from)}z`;
  const kind = number === 0 ? "start" : (number / stride) % 2 ? "odd" : "even";
  return svg("path", { class: `space ${kind}`, d: outline });
}

function numeral(number, spaces) {
  const [x, y] = point(MIDDLE, number / spaces);
  return svg("text", { class: classes("numeral", spaces > 24 && "small"), x, y, dy: "0.35em" }, number);
}

const egg = (team) => [
  svg("path", { class: `egg ${team}`, d: EGG }),
  svg("text", { class: `initial ${team}`, y: 6.5 }, team[0].toUpperCase()),
];

/** The team's piece, for use off the board. */
export const piece = (team) =>
  svg("svg", { class: "piece", viewBox: "-14 -16 28 32", "aria-hidden": true }, egg(team));

/** Turning about the centre, and back about itself, takes a piece round the track and keeps it upright. */
function runner({ team, position }, spaces) {
  const turns = Math.min(position, spaces) / spaces;
  const style = `transform: rotate(${turns * 360}deg) translateY(${-LANES[team]}px) rotate(${-turns * 360}deg)`;
  return svg("g", { class: "runner", style, "data-key": team }, egg(team));
}

const chequers = () =>
  svg(
    "pattern",
    { id: "chequers", width: 10, height: 10, patternUnits: "userSpaceOnUse" },
    svg("path", { d: "M0 0h10v10H0z", fill: "#fff" }),
    svg("path", { d: "M0 0h5v10h5V5H0z", fill: "#151a3d" }),
  );

export function circuit({ spaces, teams }) {
  const every = (step) => Array.from({ length: Math.ceil(spaces / step) }, (_, n) => n * step);
  const stride = Math.ceil(spaces / MOST_SPACES_DRAWN);
  const numbered = spaces <= MOST_NUMBERS ? 1 : 5 * Math.ceil(spaces / 100);
  const label = teams.map(({ team, position }) => `${team} on ${Math.min(position, spaces)}`).join(", ");
  return svg(
    "svg",
    {
      class: "circuit",
      viewBox: "-118 -118 236 236",
      role: "img",
      "aria-label": `${spaces} spaces: ${label}`,
    },
    chequers(),
    svg("circle", { class: "rim", r: OUTER + 3 }),
    svg("circle", { class: "track", r: OUTER }),
    every(stride).map((number) => space(number, spaces, stride)),
    svg("circle", { class: "infield", r: INNER }),
    every(numbered).map((number) => number > 0 && numeral(number, spaces)),
    teams.map((team) => runner(team, spaces)),
  );
}
