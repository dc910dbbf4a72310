import type { Warning } from "@hilltop/contract";
import { findFaultyReferences, liveWorkers } from "@hilltop/store";
import ipaddr from "ipaddr.js";
import type { Context } from "./context.ts";

/** What the host must be told, at start and on the Host page. */
export async function warningsFor(context: Context): Promise<Warning[]> {
  const faulty = (await findFaultyReferences(context.db)).map(({ name, arena, problem }) => ({
    message: `The reference bot ${name} in the arena ${arena} has had a fault, which costs no entrant: ${problem?.message}`,
  }));
  return [...(await jailWarnings(context)), ...faulty];
}

async function jailWarnings(context: Context): Promise<Warning[]> {
  if (!isOpenToOthers(context)) return [];
  const unjailed = (await liveWorkers(context.db)).filter(({ jailed }) => !jailed);
  return unjailed.map(({ name }) => ({
    message:
      `Other machines can reach this server, and the worker ${name} runs bots without the jail. ` +
      "A bot that breaks out of V8 there gets the worker's files and network. " +
      "Run `hilltop doctor` on that machine to see how to get the jail.",
  }));
}

/** A proxy opens a server that itself listens only on loopback. */
function isOpenToOthers({ host = "localhost", publicUrl, trustProxy }: Context): boolean {
  return !isLoopback(host) || !isLoopback(publicUrl?.hostname ?? "localhost") || trustProxy !== undefined;
}

function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  return host === "localhost" || (ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback");
}
