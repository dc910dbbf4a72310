// A game without a drawing, as a list of who answered what.
import { plainValue } from "@hilltop/contract/plain-values";
import { labelsOf } from "@hilltop/contract/results";
import type { Colour } from "@hilltop/games/drawing";
import { useMemo } from "react";
import { Table } from "../ui/card.tsx";
import { dotOf } from "./colours.ts";
import type { ViewedGame } from "./film.ts";

const ROWS = 8;

export function MoveList({
  game,
  colours,
  move,
}: {
  game: ViewedGame;
  colours: readonly Colour[];
  move: number;
}) {
  const { seats, setup, moves, areAnswers } = game;
  const labels = labelsOf(seats);
  const askedAt = useMemo(
    () => seats.map(({ askedAt, turns }) => new Set(askedAt ?? turns?.map(({ move }) => move))),
    [seats],
  );

  /** A move is the answer of the one seat that was asked for it, or a list of the answers of those that were. */
  const answersIn = (index: number): [seat: number, answer: unknown][] | undefined => {
    const [value, asked] = [moves?.[index], [...seats.keys()].filter((seat) => askedAt[seat]?.has(index))];
    if (areAnswers && Array.isArray(value))
      return [...value.entries()].filter(([seat, answer]) => answer !== null || asked.includes(seat));
    if (asked.length === 1) return asked.map((seat) => [seat, value]);
    return Array.isArray(value) && value.length === asked.length
      ? asked.map((seat, place) => [seat, value[place]])
      : undefined;
  };
  return (
    <div className="screen moves">
      <Table label="The latest moves" columns={["#Move", "What happened"]}>
        {Array.from({ length: Math.min(ROWS, move + 1) }, (_, back) => move - back).map((number) => (
          <tr key={number}>
            <td className="number">{number}</td>
            <td className="breaks">
              {number === 0
                ? `The start${setup === null || setup === undefined ? "" : `: ${plainValue(setup)}`}`
                : (answersIn(number - 1)?.map(([seat, answer]) => (
                    <span key={seat} className="dot answer" style={dotOf(colours[seat])}>
                      {labels[seat]}: <strong>{plainValue(answer)}</strong>
                    </span>
                  )) ?? plainValue(moves?.[number - 1]))}
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
