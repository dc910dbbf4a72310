// Format 1 is a gzipped JSON list with an entry for each of a row's games. Null repeats the entry before it.
import { gunzipSync, gzipSync } from "node:zlib";
import type { GameRecord, SeatRecord, TurnRecord } from "@hilltop/match";

const FORMAT = 1;

/** What a match may keep beyond its notable games, compressed. */
const ORDINARY_BYTES_PER_MATCH = 512 * 1024;
/** To show one game, its whole row is unpacked. */
const CHARS_PER_ROW = 1024 * 1024;

type Replay = GameRecord["replay"];

export interface StoredReplay extends Replay {
  seed: string;
  seats: Pick<SeatRecord, "fault" | "log" | "turns" | "team" | "transcript">[];
  seating?: GameRecord["seating"];
}

/** Turns go by column, and their rising numbers as steps. */
interface Entry extends Omit<StoredReplay, "seats"> {
  seats: (Pick<SeatRecord, "fault" | "log" | "team" | "transcript"> & {
    moveSteps: number[];
    cpuMs: number[];
    logSteps: number[];
  })[];
}

export interface PackedReplays {
  games: number[];
  format: number;
  notable: boolean;
  content: Buffer;
}

/** The replays to keep: the notable ones, and then others in order for as long as they fit. */
export function packReplays(games: readonly GameRecord[]): PackedReplays[] {
  const notable = notableReplays(games);
  const packed = [
    ...rowsOf(
      games.filter(({ replay }) => notable.has(replay)),
      true,
    ),
  ];
  let room = ORDINARY_BYTES_PER_MATCH;
  for (const row of rowsOf(
    games.filter(({ replay }) => !notable.has(replay)),
    false,
  )) {
    room -= row.content.length;
    if (room < 0) break;
    packed.push(row);
  }
  return packed;
}

export function unpackReplay(row: Omit<PackedReplays, "notable">, game: number): StoredReplay {
  const { seats, ...replay } = entriesOf(row)[row.games.indexOf(game)] as Entry;
  return {
    ...replay,
    seats: seats.map(({ fault, log, team, transcript, ...columns }) => ({
      fault,
      log,
      team,
      transcript,
      turns: turnsOf(columns),
    })),
  };
}

/** An entry for each of the row's games. */
function entriesOf({ format, content }: Pick<PackedReplays, "format" | "content">): Entry[] {
  if (format !== FORMAT) throw new Error(`Replay format ${format} needs a newer Hilltop.`);
  const entries: Entry[] = JSON.parse(gunzipSync(content).toString());
  for (const index of entries.keys()) entries[index] ??= entries[index - 1] as Entry;
  return entries;
}

/**
 * The first game, those with a fault, and each seat's best and worst. Repeats of a game share its replay. In a crowd that
 * would be nearly all, so there it is the first game and each seat's first fault.
 */
function notableReplays(games: readonly GameRecord[]): Set<unknown> {
  if (games[0]?.seating) {
    const firstFaults = games[0].seats.map((_, seat) =>
      games.find(({ seats }) => seats[seat]?.fault ?? seats[seat]?.error),
    );
    return new Set([games[0], ...firstFaults].map((game) => game?.replay));
  }
  const extremes = (games[0]?.seats ?? []).flatMap((_, seat) => {
    const scores = games.map((game) => game.seats[seat]?.score ?? 0);
    return [Math.min(...scores), Math.max(...scores)].map((score) => games[scores.indexOf(score)]);
  });
  const faulty = games.filter((game) => game.seats.some((seat) => seat.fault));
  const firstErrors = (games[0]?.seats ?? []).map((_, seat) => games.find((game) => game.seats[seat]?.error));
  return new Set([games[0], ...extremes, ...firstErrors, ...faulty].map((game) => game?.replay));
}

/** A row's content without what these seats logged, and without the details of their faults. */
export function withoutLogs(
  row: Pick<PackedReplays, "format" | "content">,
  seats: readonly number[],
  message: string,
): Buffer {
  const entries = entriesOf(row);
  const cleaned = entries.map((entry, index) =>
    entry === entries[index - 1]
      ? null
      : {
          ...entry,
          seats: entry.seats.map((own, seat) => {
            if (!seats.includes(seat)) return own;
            const fault = own.fault && {
              kind: own.fault.kind,
              move: own.fault.move,
              fatal: own.fault.fatal,
              message,
            };
            return { ...own, fault, log: "", logSteps: own.logSteps.map(() => 0) };
          }),
        },
  );
  return gzipSync(JSON.stringify(cleaned), { level: 3 });
}

function* rowsOf(records: readonly GameRecord[], notable: boolean): Generator<PackedReplays> {
  let [games, texts, chars] = [[] as number[], [] as string[], 0];
  for (const [index, record] of records.entries()) {
    const isRepeat = games.length > 0 && record.replay === records[index - 1]?.replay;
    const text = JSON.stringify(isRepeat ? null : entryOf(record));
    games.push(record.number);
    texts.push(text);
    chars += text.length;
    const next = records[index + 1];
    if (next && (chars < CHARS_PER_ROW || next.replay === record.replay)) continue;
    yield { games, format: FORMAT, notable, content: gzipSync(`[${texts}]`, { level: 3 }) };
    [games, texts, chars] = [[], [], 0];
  }
}

function entryOf({ seed, replay, seats, seating }: GameRecord): Entry {
  const steps = (turns: TurnRecord[], key: "move" | "logEnd"): number[] =>
    turns.map((turn, index) => turn[key] - (turns[index - 1]?.[key] ?? 0));
  const columns = seats.map(({ fault, log, team, turns, transcript }) => ({
    ...{ fault, log, team, transcript, cpuMs: turns.map(({ cpuMs }) => cpuMs) },
    ...{ moveSteps: steps(turns, "move"), logSteps: steps(turns, "logEnd") },
  }));
  return { seed, ...replay, seats: columns, seating };
}

function turnsOf({
  moveSteps,
  cpuMs,
  logSteps,
}: Omit<Entry["seats"][number], "fault" | "log">): TurnRecord[] {
  let [move, logEnd] = [0, 0];
  return cpuMs.map((used, index) => {
    move += moveSteps[index] as number;
    logEnd += logSteps[index] as number;
    return { move, cpuMs: used, logEnd };
  });
}
