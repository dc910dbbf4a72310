// The database's own thread. An uncaught error ends it, which `index.ts` reports as `failed`.
import { createServer, type Socket } from "node:net";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { serveConnection } from "./connection.ts";
import { lockDataDir } from "./lock.ts";
import { maintain } from "./maintenance.ts";
import { openDatabase } from "./open.ts";
import { Session } from "./session.ts";
import { listenPrivately } from "./socket-folder.ts";

export interface ThreadOptions {
  dataDir: string | undefined;
  template: Uint8Array | undefined;
}
export type Request = "dump" | "close";
export type Reply = string | Uint8Array | null;

const MAINTENANCE_INTERVAL_MS = 20_000;

const parent = parentPort as MessagePort;
const { dataDir, template } = workerData as ThreadOptions;

const unlock = dataDir === undefined ? undefined : lockDataDir(dataDir);
const database = await openDatabase(dataDir, template);
const session = new Session(database);

const connections = new Map<Socket, Promise<void>>();
const server = createServer((socket) => {
  connections.set(
    socket,
    serveConnection(socket, session).finally(() => connections.delete(socket)),
  );
});
const folder = await listenPrivately(server, dataDir);

let maintenance = Promise.resolve();
const timer = setInterval(() => {
  maintenance = maintenance.then(() => maintain(session));
}, MAINTENANCE_INTERVAL_MS);

parent.on("message", async (request: Request) => {
  if (request === "dump") {
    await session.withTurn(async () => {
      const dump = await (await database.dumpDataDir("none")).arrayBuffer();
      parent.postMessage(new Uint8Array(dump), [dump]);
    });
    return;
  }
  clearInterval(timer);
  server.close();
  for (const socket of connections.keys()) socket.destroy();
  await Promise.all([maintenance, ...connections.values()]);
  await session.withTurn(() => database.close());
  folder.remove();
  unlock?.();
  parent.postMessage(null);
});
parent.postMessage(folder.path);
