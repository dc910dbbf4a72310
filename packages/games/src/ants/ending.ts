import { chargeHill, type Hill, isAlive, playerOf, standingHills, type World } from "./world.ts";

export type Ending =
  | "extermination"
  | "lone survivor"
  | "food not being gathered"
  | "ants not razing hills"
  | "rank stabilized"
  | "turn limit reached";

const ENDINGS: Record<Ending, string> = {
  extermination: "no ant is left",
  "lone survivor": "only one colony is left",
  "food not being gathered": "the food has been left lying for too long",
  "ants not razing hills": "the largest colony has razed no hill for too long",
  "rank stabilized": "no colony can still climb in rank",
  "turn limit reached": "the last turn has been played",
};

export const reasonFor = (ending: Ending): string => `The game is over: ${ENDINGS[ending]}.`;

const livingPlayers = (world: World): number[] =>
  [...world.players.keys()].filter((player) => isAlive(world, player));

const hillsOf = (world: World, player: number): number =>
  standingHills(world).filter(({ owner }) => owner === player).length;

/** A death on another's hill shows that the leader is still attacking, and pauses the count. */
export function countCutoff(world: World, hillsWithDeaths: readonly Hill[]): void {
  const populations = world.players.map(({ hive }, player) => hive * hillsOf(world, player));
  for (const { owner } of world.ants) populations[owner] = (populations[owner] ?? 0) + 1;
  const needed = world.rules.cutoffPercent * populations.reduce((sum, each) => sum + each, world.food.size);
  const strongest = populations.findIndex((population) => population >= needed);
  const leader = strongest >= 0 ? strongest : world.food.size >= needed ? "food" : null;

  if (leader === null || leader !== world.cutoff.leader)
    world.cutoff = { leader, count: leader === null ? 0 : 1 };
  else if (hillsWithDeaths.every(({ owner }) => owner === leader)) world.cutoff.count++;
}

export function endingOf(world: World): Ending | null {
  const living = livingPlayers(world);
  if (living.length <= 1) return living.length === 0 ? "extermination" : "lone survivor";
  if (world.cutoff.count >= world.rules.cutoffTurn) {
    return world.cutoff.leader === "food" ? "food not being gathered" : "ants not razing hills";
  }
  if (!living.some((player) => canClimb(world, player))) return "rank stabilized";
  return world.turn >= world.rules.turns ? "turn limit reached" : null;
}

function canClimb(world: World, player: number): boolean {
  const [own, { score }] = [hillsOf(world, player), playerOf(world, player)];
  const best = score + 2 * (standingHills(world).length - own);
  return (
    own > 0 &&
    world.players.some((rival, index) => {
      const worst = rival.score - hillsOf(world, index);
      return (
        index !== player && (score < rival.score ? best >= worst : score === rival.score && best > worst)
      );
    })
  );
}

/** A lone survivor counts as having razed every hill that still stands. */
export function rewardSurvivor(world: World): void {
  const [survivor, second] = livingPlayers(world);
  if (survivor === undefined || second !== undefined) return;
  for (const hill of standingHills(world).filter(({ owner }) => owner !== survivor)) {
    playerOf(world, survivor).score += 2;
    chargeHill(world, hill);
    hill.isRazed = true;
  }
}

/** From 1. Equal scores share a rank. */
export function ranksOf({ players }: World): number[] {
  return players.map(({ score }) => 1 + players.filter((other) => other.score > score).length);
}
