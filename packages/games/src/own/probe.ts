// A thread that loads a host's module, and says what went wrong, or null.
import { parentPort, workerData } from "node:worker_threads";
import { describeError } from "./describe-error.ts";

parentPort?.postMessage(await import(workerData).then(() => null, describeError));
