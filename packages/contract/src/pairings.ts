import type { Pairing } from "./brackets.ts";

type Told = Pick<Pairing, "winner" | "decidedBy"> & { bots: { botId: string; name: string; wins: number }[] };

/** A series' result in a sentence, the same on the site, in a terminal and in a chat. */
export function describePairing({ bots, winner, decidedBy }: Told, write = (name: string) => name): string {
  const order = bots.toSorted((a, b) => Number(b.botId === winner) - Number(a.botId === winner));
  const [[first, second], score] = [
    order.map(({ name }) => write(name)),
    order.map(({ wins }) => wins).join("–"),
  ];
  if (!decidedBy) return `${first} meets ${second}.`;
  return {
    bye: `${first} has a bye.`,
    games: `${first} beats ${second}, ${score}.`,
    draw: `${first} and ${second} draw, ${score}.`,
    seed: `${first} and ${second} stay level at ${score}, and ${first} wins as the better seed.`,
    fault: `${first} wins, because ${second} had a fatal fault.`,
    walkover: `${first} wins, because ${second} has left.`,
  }[decidedBy];
}
