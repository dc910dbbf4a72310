// The state of a duel, and the passing of turns.
import { EFFECT_BUFF_STRENGTH } from "./constants.ts";
import { makeTerrain, type Terrain } from "./grid.ts";

/** Wisdom and resistance are 0, so no life is stolen, and heals and shields are as rolled. */
export const BUILD = { life: 500, tp: 10, mp: 4, strength: 100, agility: 100 };

export type Leek = {
  cell: number;
  life: number;
  totalLife: number;
  tp: number;
  mp: number;
  weapon: number | null;
  /** By item. */
  uses: Record<number, number>;
  cooldowns: Record<number, number>;
  /** Only a leek itself can cast these on it, and each type has one chip. */
  effects: { type: number; value: number; turns: number }[];
};

export type Setup = {
  obstacles: number[];
  starts: number[];
  first: number;
  rounds: number;
};

export interface Position {
  terrain: Terrain;
  leeks: Leek[];
  /** The leek whose turn it is. */
  active: number;
}

export interface Fight extends Position {
  setup: Setup;
  round: number;
  /** The leek whose bot had a fault. */
  forfeiter: number | null;
}

export function startFight(setup: Setup): Fight {
  const { life, tp, mp } = BUILD;
  const leeks = setup.starts.map(
    (cell): Leek => ({
      cell,
      life,
      totalLife: life,
      tp,
      mp,
      weapon: null,
      uses: {},
      cooldowns: {},
      effects: [],
    }),
  );
  const terrain = makeTerrain(setup.obstacles);
  return { setup, terrain, leeks, active: setup.first, round: 1, forfeiter: null };
}

export const activeOf = ({ leeks, active }: Position): Leek => leeks[active] as Leek;
export const occupiedOf = ({ leeks }: Position): number[] => leeks.map(({ cell }) => cell);

export function bonusOf({ effects }: Leek, type: number): number {
  return effects.find((effect) => effect.type === type)?.value ?? 0;
}

export const strengthOf = (leek: Leek): number => BUILD.strength + bonusOf(leek, EFFECT_BUFF_STRENGTH);

export function passTurn(fight: Fight): void {
  Object.assign(activeOf(fight), { tp: BUILD.tp, mp: BUILD.mp, uses: {} });
  fight.active = 1 - fight.active;
  if (fight.active === fight.setup.first) fight.round++;

  const next = activeOf(fight);
  for (const [chip, turns] of Object.entries(next.cooldowns))
    next.cooldowns[Number(chip)] = Math.max(0, turns - 1);
  next.effects = next.effects.filter((effect) => --effect.turns > 0);
}

export function loserOf({ leeks, forfeiter }: Fight): number | null {
  const dead = leeks.findIndex(({ life }) => life === 0);
  return dead === -1 ? forfeiter : dead;
}

export const isOver = (fight: Fight): boolean => loserOf(fight) !== null || fight.round > fight.setup.rounds;
