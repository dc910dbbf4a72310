import type { Contender } from "@hilltop/ranking";

/** An order that owes nothing to when the bots came, unless two have one name. */
export const byName = (a: Contender, b: Contender): number =>
  a.name.localeCompare(b.name, "en") || a.id - b.id;

/**
 * Tables that give each bot at least `share` matches, and none of one role more than one match over another. `seats` are
 * roles, and the field must be able to fill them without seating a bot twice.
 */
export function drawTables(
  field: readonly Contender[],
  seats: readonly string[],
  share: number,
  random: { shuffle<Item>(items: readonly Item[]): Item[] },
): Contender[][] {
  const byRole = Map.groupBy(field, ({ role }) => role);
  const counts = [...byRole].map(
    ([role, bots]) => (share * bots.length) / seats.filter((seat) => seat === role).length,
  );
  // Each role is dealt like a deck of cards, which is shuffled anew when it runs out.
  const decks = new Map(byRole.keys().map((role) => [role, [] as Contender[]]));
  return Array.from({ length: Math.ceil(Math.max(...counts)) }, () => {
    const table = new Set<Contender>();
    for (const role of seats) {
      const deck = decks.get(role) as Contender[];
      if (deck.length === 0) deck.push(...random.shuffle(byRole.get(role) ?? []));
      const top = deck.findLastIndex((bot) => !table.has(bot));
      table.add(deck.splice(top, 1)[0] as Contender);
    }
    return [...table];
  });
}
