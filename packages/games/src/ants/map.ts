import { Grid, type Square } from "./grid.ts";

export const MAX_SIDE = 200;
const HILLS = "0123456789";
const ANTS = "abcdefghij";
const ANTS_ON_HILLS = "ABCDEFGHIJ";

export interface Piece {
  square: Square;
  owner: number;
}

export interface AntsMap {
  grid: Grid;
  players: number;
  /** 1 on water. */
  water: Uint8Array;
  hills: Piece[];
  /** These two count in a scenario only. */
  ants: Piece[];
  food: Square[];
}

/** Throws an error that names the line and the cause. */
export function parseMap(text: string): AntsMap {
  const lines = text.split(/\r\n|\r|\n/).map((line, index) => {
    const [key = "", ...rest] = line.trim().split(/\s+/);
    return { number: index + 1, key: key.toLowerCase(), value: rest.join(" ") };
  });
  const readNumber = (key: string, least: number, most: number): number => {
    const line = lines.find((each) => each.key === key);
    if (!line) throw new Error(`The map has no line "${key} N".`);
    const value = Number(line.value);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`Line ${line.number}: ${key} must be from ${least} to ${most}.`);
  };
  const grid = new Grid(readNumber("rows", 1, MAX_SIDE), readNumber("cols", 1, MAX_SIDE));
  const players = readNumber("players", 2, 10);
  const map: AntsMap = { grid, players, water: new Uint8Array(grid.size), hills: [], ants: [], food: [] };

  const rows = lines.filter(({ key }) => key === "m");
  if (rows.length !== grid.rows) throw new Error(`The map has ${rows.length} rows, and says ${grid.rows}.`);
  for (const [row, { number, value }] of rows.entries()) {
    if (value.length !== grid.cols)
      throw new Error(`Line ${number} has ${value.length} squares, and the map says ${grid.cols}.`);
    for (const [col, mark] of [...value].entries()) {
      if (!place(map, mark, row * grid.cols + col)) {
        throw new Error(
          `Line ${number}: ${JSON.stringify(mark)} is no square of a map for ${players} players.`,
        );
      }
    }
  }
  return map;
}

/** Returns false for a mark that means nothing on this map. */
function place(map: AntsMap, mark: string, square: Square): boolean {
  const ownerIn = (marks: string): number => marks.slice(0, map.players).indexOf(mark);
  const [hill, ant, both] = [ownerIn(HILLS), ownerIn(ANTS), ownerIn(ANTS_ON_HILLS)];
  const owner = Math.max(hill, ant, both);
  if (hill >= 0 || both >= 0) map.hills.push({ square, owner });
  if (ant >= 0 || both >= 0) map.ants.push({ square, owner });
  if (mark === "%") map.water[square] = 1;
  if (mark === "*") map.food.push(square);
  return owner >= 0 || ".%*".includes(mark);
}

/** The marks of a map file, a row to a string. */
export function drawRows({ grid, water, hills, ants, food }: AntsMap): string[] {
  const marks: string[] = Array.from(water, (isWater) => (isWater ? "%" : "."));
  for (const square of food) marks[square] = "*";
  for (const { square, owner } of hills) marks[square] = HILLS.charAt(owner);
  for (const { square, owner } of ants)
    marks[square] = (marks[square] === HILLS[owner] ? ANTS_ON_HILLS : ANTS).charAt(owner);
  return Array.from({ length: grid.rows }, (_, row) =>
    marks.slice(row * grid.cols, (row + 1) * grid.cols).join(""),
  );
}

export function makeMap(map: AntsMap): string {
  const rows = drawRows(map).map((row) => `m ${row}\n`);
  return `rows ${map.grid.rows}\ncols ${map.grid.cols}\nplayers ${map.players}\n${rows.join("")}`;
}
