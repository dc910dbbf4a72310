import { buildFiles, lacks, programOf } from "@hilltop/sandbox/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { DROP, game, oneGameAgainst, oversubscribeCores } from "./testing.ts";

const kit = new URL("kit/", game.folder);
const play = await oneGameAgainst(DROP);

/** As pasted from a forum. `body` is on line 6, and may read `turn`, which counts from 1. */
const pasted = (body) => ({
  "answer.java": `    import java.awt.Point;
    public class Tabby implements Cat {
        int turn, sum;
        public String getName() { return "Tabby"; }
        public int[] takeTurn(Field f) { turn++;
            ${body}
            return java.util.stream.IntStream.range(0, 9).mapToObj(n -> new Point(n / 3 - 1, n % 3 - 1))
                .map(p -> new int[] {p.x, p.y}).filter(new Field(f)::isValidMove).findFirst().get();
        }
    }`,
});

describe.skipIf(await lacks("java"))("a Java cat pasted from a forum", () => {
  test("plays, and can pace itself by the arena's move limit", async () => {
    const cat = await programOf(
      pasted(`long end = System.nanoTime() + Controller.MAX_TURN_TIME / 2;
        while (turn < 4 && System.nanoTime() < end);
        if (turn == 1) System.out.print(Controller.MAX_TURN_TIME);`),
      kit,
    );
    for (const moveCpuMs of [200, 300]) {
      const { seats } = await play(cat, { moveCpuMs });
      expect(seats[0]).toMatchObject({ fault: null, log: `${moveCpuMs}000000` });
    }
  });

  test("keeps its own line numbers", async () => {
    expect(await buildFiles(pasted("f.fly();"), kit)).toMatchObject({
      problem: { message: "answer.java:6: cannot find symbol: method fly()" },
    });
  });

  test("does fixed work worth half the limit the same on cores oversubscribed four times", async () => {
    const work = "if (turn > 1 && turn < 5) for (int i = 0; i < 5e7; i++) sum = 31 * sum + i;";
    const cat = await programOf(pasted(work), kit);
    const idle = await play(cat, { moveCpuMs: 10_000 });
    const moveCpuMs = Math.ceil(2 * Math.max(...idle.seats[0].turns.slice(1).map(({ cpuMs }) => cpuMs)));

    onTestFinished(oversubscribeCores());
    const busy = await play(cat, { moveCpuMs });
    expect(busy.seats[0].fault).toBeNull();
    expect(busy.replay).toEqual(idle.replay);
  });
});
