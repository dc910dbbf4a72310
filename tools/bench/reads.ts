import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as store from "@hilltop/store";
import { freePort } from "../servers.ts";
import { Stage } from "../stage.ts";
import { CROWD, gatherCrowd } from "./crowd.ts";
import { inTurns, millisOf } from "./timing.ts";
import type { Benchmark } from "./types.ts";

const PAGE = `${CROWD}/leaderboards/cat`;
const [CONNECTIONS, REQUESTS_EACH, ROUNDS] = [50, 400, 5];

const FROM_MEMORY = `
const [fastify, file, port] = process.argv.slice(1);
const body = require("node:fs").readFileSync(file);
require(fastify)().get("/*", (_, reply) => reply.type("application/json").send(body)).listen({ host: "127.0.0.1", port });`;

/** The client only counts bytes, so that it takes little of the cores from the server. */
async function requestsPerSecond(url: string, bodyBytes: number): Promise<number> {
  const request = `GET ${PAGE} HTTP/1.1\r\nHost: bench\r\n\r\n`;
  const reader = async (): Promise<void> => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    let [requestsLeft, bytesLeft] = [REQUESTS_EACH, 0];
    socket.on("data", (chunk: Buffer) => {
      if (bytesLeft === 0) {
        if (chunk.toString("latin1", 9, 12) !== "200")
          socket.destroy(new Error(chunk.toString("latin1", 0, 500)));
        bytesLeft = chunk.indexOf("\r\n\r\n") + 4 + bodyBytes;
      }
      bytesLeft -= chunk.length;
      if (bytesLeft === 0) void (--requestsLeft > 0 ? socket.write(request) : socket.end());
    });
    socket.write(request);
    await once(socket, "close");
  };
  return (
    (1000 * CONNECTIONS * REQUESTS_EACH) /
    (await millisOf(() => Promise.all(Array.from({ length: CONNECTIONS }, reader))))
  );
}

export const reads: Benchmark = {
  name: "reads",
  unit: "a second",
  target: 0.5,
  async measure() {
    await using stage = new Stage();
    await stage.usePostgresAndRedis();
    // The rate limit still counts each request, but never says no.
    const { admin } = await stage.start("api", { HILLTOP_WRITES_PER_MINUTE: "1000000" });
    await stage.start("worker");
    const db = store.connect(stage.env.DATABASE_URL as string, () => {});
    await gatherCrowd(admin, db, { cat: 998, catcher: 2 }).finally(() => db.destroy());

    const [body, file, port] = [
      Buffer.from(await admin.text(PAGE)),
      join(stage.folder, "page"),
      `${await freePort()}`,
    ];
    writeFileSync(file, body);
    const bare = await stage.reach(
      stage.node(["-e", FROM_MEMORY, fileURLToPath(import.meta.resolve("fastify")), file, port]),
      port,
      PAGE,
    );
    return await inTurns(
      ROUNDS,
      () => requestsPerSecond(admin.url, body.length),
      () => requestsPerSecond(bare.url, body.length),
    );
  },
};
