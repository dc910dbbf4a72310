import type { Colour } from "@hilltop/games/drawing";
import { formatNumber } from "../format.ts";
import { Scroll } from "../ui/card.tsx";
import { dotOf } from "./colours.ts";

interface Props {
  labels: readonly string[];
  colours: readonly Colour[];
  /** A figure for each seat, and the order to list the seats in. */
  values: readonly (number | undefined)[];
  order: readonly number[];
  chosen: number;
  onChoose(seat: number): void;
}

/** Too many seats for a card each: a list, of which one is open. */
export function Crowd({ labels, colours, values, order, chosen, onChoose }: Props) {
  return (
    <Scroll label="Seats" className="card short crowd">
      {order.map((seat) => (
        <button key={seat} type="button" aria-pressed={seat === chosen} onClick={() => onChoose(seat)}>
          <span className="dot clip grow" style={dotOf(colours[seat])}>
            <span className="muted">{seat + 1}</span> {labels[seat]}
          </span>
          <span className="number">{values[seat] !== undefined && formatNumber(values[seat])}</span>
        </button>
      ))}
    </Scroll>
  );
}
