// `/dev/calls` joins a driver to the game's kit, in lines of JSON. The first read describes the kit. Then the
// driver writes `[used, name, args]` for a call or `[used, how]` at a turn's end, and reads
// `[status, used, value]`. `used` is the kit's counter, of which the driver keeps a copy.
import { Binding, turnOver } from "../../calls/binding.ts";
import type { MakeKit } from "../../calls/kit.ts";
import { endGame, GameOver } from "./ending.ts";
import { type Device, lineWriter, textReader } from "./streams.ts";
import type { Host } from "./types.ts";

const [RETURNED, REFUSED, NEXT_TURN] = [0, 1, 2];

export function importKit(commonJs: string): MakeKit<unknown> {
  const module = { exports: {} as { makeKit: MakeKit<unknown> } };
  new Function("module", commonJs)(module);
  return module.exports.makeKit;
}

export function callsDevice(makeKit: MakeKit<unknown>, host: Host): Device {
  const binding = new Binding(makeKit, { log: host.log, exchange: (text) => host.answer(text) ?? endGame() });
  binding.beginTurn(host.input());
  const { constants, functions, errorEndsTurn = false } = binding.kit;
  const { counter = { reader: "", used: 0, limit: 0 } } = binding.kit;

  const serve = (line: string): [status: number, value?: unknown] => {
    try {
      const [used, name, args] = parseCall(line);
      if (used > counter.used) counter.used = used;
      if (args) return [RETURNED, functions[name]?.run(...args)];
      binding.endTurn(name === "error" ? name : "returned");
      return [NEXT_TURN];
    } catch (thrown) {
      if (thrown instanceof GameOver) throw thrown;
      return thrown === turnOver ? [NEXT_TURN] : [REFUSED, (thrown as Error).message];
    }
  };

  let reply: unknown = { constants, functions, counter, errorEndsTurn };
  return {
    read: textReader(() => `${JSON.stringify(reply)}\n`),
    write: lineWriter((line) => {
      const [status, value] = serve(line);
      reply = [status, counter.used, value];
    }),
  };
}

function parseCall(line: string): [used: number, name: string, args?: unknown[]] {
  try {
    return JSON.parse(line);
  } catch {
    throw new TypeError("An argument is not a plain value, such as a finite number, a string or a list.");
  }
}
