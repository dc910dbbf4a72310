import type { Colour, Shape } from "../drawing.ts";
import { centreOf, diamonds, WIDTH } from "./board.ts";
import {
  EFFECT_ABSOLUTE_SHIELD,
  EFFECT_BUFF_STRENGTH,
  EFFECT_DAMAGE,
  EFFECT_HEAL,
  EFFECT_RELATIVE_SHIELD,
} from "./constants.ts";
import { BUILD, type Leek } from "./fight.ts";
import { itemOf, type Step } from "./scenes.ts";

const GREEN = "seat2";
/** How far above its cell a leek holds its weapon. */
const CHEST = 7;
const PANEL_WIDTH = 170;

const colourOf = (seat: number): Colour => `seat${seat}`;

function colourOfEffect(type: number): Colour {
  if (type === EFFECT_DAMAGE) return "danger";
  if (type === EFFECT_HEAL) return GREEN;
  return type === EFFECT_BUFF_STRENGTH ? "gold" : "seat5";
}

export function drawLeek(leek: Leek, seat: number, label: string): Shape[] {
  const { x, y } = centreOf(leek.cell);
  const opacity = leek.life > 0 ? 1 : 0.35;
  const leaves = `M${x - 3} ${y - 11}q-1-5-6-9q6 1 7.5 5q-1-5 1.5-10q2.5 5 1.5 10q1.5-4 7.5-5q-5 4-6 9z`;
  const stalk = `M${x - 3} ${y - 12}v7c-3.5 8 9.5 8 6 0v-7z`;
  const outline = {
    stroke: "ink",
    strokeWidth: 0.5,
    opacity,
    title: `${label}, on cell ${leek.cell}`,
  } as const;
  return [
    { kind: "path", d: diamonds([leek.cell]), fill: colourOf(seat), opacity: 0.5 * opacity },
    { kind: "path", d: leaves, fill: GREEN, ...outline },
    { kind: "path", d: stalk, fill: colourOf(seat), ...outline },
    ...leek.effects.map(
      ({ type }, index): Shape => ({
        kind: "circle",
        x,
        y: y - 10,
        radius: 15 + 1.6 * index,
        stroke: colourOfEffect(type),
        strokeWidth: 0.8,
        opacity,
      }),
    ),
  ];
}

/** The cells that a step walked over or affected. */
export function drawTracks({ move, actor, from, area }: Step): Shape[] {
  if (move[0] === "use")
    return [
      { kind: "path", d: diamonds(area), fill: colourOfEffect(itemOf(move[1]).effect[0]), opacity: 0.35 },
    ];
  if (move[0] !== "walk") return [];
  const cells = [from, ...(move.slice(1) as number[])];
  const line = `M${cells
    .map(centreOf)
    .map(({ x, y }) => `${x} ${y}`)
    .join("L")}`;
  return [
    { kind: "path", d: diamonds(cells), fill: colourOf(actor), opacity: 0.25 },
    { kind: "path", d: line, stroke: colourOf(actor), strokeWidth: 1 },
  ];
}

/** A weapon's shot flies straight, and a chip in an arc. Earlier ones of the turn are faint. */
export function drawUse({ move, from, area }: Step, isLatest: boolean): Shape[] {
  if (move[0] !== "use") return [];
  const item = itemOf(move[1]);
  const [a, b] = [centreOf(from), centreOf(area.at(-1) ?? move[2])];
  const paint = { stroke: colourOfEffect(item.effect[0]), opacity: isLatest ? 1 : 0.3 };
  const bend = item.needsNoSight || item.cooldown ? `Q${(a.x + b.x) / 2} ${Math.min(a.y, b.y) - 40} ` : "L";
  const flight = `M${a.x} ${a.y - CHEST}${bend}${b.x} ${b.y - CHEST}`;
  const rays = Array.from({ length: 8 }, (_, ray) => {
    const [dx, dy] = [Math.cos((ray * Math.PI) / 4), Math.sin((ray * Math.PI) / 4)];
    const at = (reach: number): string =>
      `${(b.x + reach * dx).toFixed(1)} ${(b.y - CHEST + reach * dy).toFixed(1)}`;
    return `M${at(6)}L${at(move[4] ? 13 : 10)}`;
  });
  const d = (from === move[2] ? "" : flight) + (isLatest ? rays.join("") : "");
  return d ? [{ kind: "path", d, strokeWidth: item.isBeam ? 2.2 : 1.1, ...paint }] : [];
}

export function drawLifeChange({ cell }: Leek, change: number): Shape[] {
  if (change === 0) return [];
  const centre = centreOf(cell);
  const [x, y] = [Math.max(13, Math.min(WIDTH - 13, centre.x)), centre.y - 31];
  const [fill, text] = change > 0 ? ([GREEN, `+${change}`] as const) : (["danger", `−${-change}`] as const);
  return [
    { kind: "rect", x: x - 12, y: y - 5, width: 24, height: 10, fill: "ground", opacity: 0.85 },
    { kind: "text", x, y, size: 8, text, fill },
  ];
}

/** A leek's name, life and gear, above the grid. The bar's pale part can be healed. */
export function drawPanel(leek: Leek, seat: number, label: string): Shape[] {
  const left = seat === 0 ? 0 : WIDTH - PANEL_WIDTH;
  const x = left + PANEL_WIDTH / 2;
  const bar = (life: number, fill: Colour, opacity: number): Shape => {
    const width = (PANEL_WIDTH * life) / BUILD.life;
    return { kind: "rect", x: seat === 0 ? 0 : WIDTH - width, y: 13, width, height: 7, fill, opacity };
  };
  const weapon = leek.weapon === null ? "no weapon" : itemOf(leek.weapon).name;
  // On a phone this text is drawn half as large again, and must still fit its panel.
  const [strength, absolute, relative] = [
    EFFECT_BUFF_STRENGTH,
    EFFECT_ABSOLUTE_SHIELD,
    EFFECT_RELATIVE_SHIELD,
  ].map((wanted) => leek.effects.reduce((sum, { type, value }) => sum + (type === wanted ? value : 0), 0));
  const shields = [absolute, relative && `${relative}%`].filter(Boolean).join("+");
  const effects = [strength && `str +${strength}`, shields && `shield ${shields}`].filter(Boolean);
  const name = label.length > 20 ? `${label.slice(0, 19)}…` : label;
  return [
    { kind: "text", x, y: 6, size: 9, text: name, fill: colourOf(seat) },
    bar(BUILD.life, "tile", 1),
    bar(leek.totalLife, colourOf(seat), 0.3),
    bar(leek.life, colourOf(seat), 1),
    { kind: "text", x, y: 29, size: 9, text: `♥ ${leek.life} · ${leek.tp} TP · ${leek.mp} MP` },
    { kind: "text", x, y: 44, size: 7, text: weapon, opacity: 0.7 },
    { kind: "text", x, y: 59, size: 7, text: effects.join(" · "), opacity: 0.7 },
  ];
}
