import { readFile } from "node:fs/promises";
import { z } from "zod";
import { cachedFile } from "../../bundle.ts";
import { digestOf } from "../../digest.ts";
import { SandboxError } from "../../errors.ts";
import { type Child, describeExit } from "../../jail/child.ts";
import type { Command } from "../../jail/command.ts";
import { start } from "../../jail/jail.ts";
import { Starter } from "../../jail/starter.ts";
import { BUILD_MEMORY_MB, JAIL_SCRATCH_BYTES, NATIVE_HEADROOM_MB, STALL_MS } from "../../limits.ts";
import { missingJail } from "../../toolchain/compile.ts";
import type { Launch, Launched } from "../runner.ts";
import { type Artefact, makeArtefact, parseArtefact } from "./artefact.ts";
import { buildFiles, ENVIRONMENT, supportOf } from "./build.ts";
import { putFolder } from "./folder.ts";
import { processMeter } from "./meter.ts";
import { MovesRunner } from "./moves.ts";
import { BUILT, HOME, type Recipe, type Step } from "./recipe.ts";
import { ProgramRunner } from "./runner.ts";
import { SYSTEM_FOLDERS, type Toolchain } from "./toolchain.ts";

const PAGE_BYTES = 4096;

/**
 * The jail starts as this shell. It says that it is ready, which is when we put the files in and read its clock. Given
 * the seed, it becomes the bot. So the bot pays for none of the jail, and a jail can be made before its game.
 */
const GATE = `echo && read -r HILLTOP_SEED && export HILLTOP_SEED && cd ${HOME} && exec "$@"`;

/** Why no native bot may run here, or null if they may. */
export async function nativeRefusal(): Promise<string | null> {
  const isOn = z.stringbool().parse(process.env.HILLTOP_NATIVE?.trim() || "1");
  return isOn ? missingJail() : "The host has turned native bots off with HILLTOP_NATIVE=0.";
}

export const stampOf = ({ version }: Toolchain): string => `${process.arch} ${version}`;

/** `toolchain` is null for a static program, whose jail shows nothing of this machine but the shell. */
export async function launchProgram<Name extends string>(
  recipe: Recipe<Name>,
  toolchain: Toolchain<Name> | null,
  { artefact: bytes, variables, memoryMb, isForMoves, onLog }: Launch,
): Promise<Launched> {
  const refusal = await nativeRefusal();
  if (refusal) throw new SandboxError(refusal);
  const artefact = toolchain ? await upToDate(recipe, toolchain, bytes) : parseArtefact(bytes);
  const files = new Map([...artefact.files, ...(toolchain ? supportOf(recipe) : [])]);
  const staticProgram = files.has(`${BUILT}/bot`) ? `${BUILT}/bot` : artefact.entry;
  const argv: Step = (toolchain && recipe.run?.({ ...artefact, memoryMb, tools: toolchain.paths })) || [
    `${HOME}/${staticProgram}`,
  ];
  const filesBytes = files.values().reduce((sum, { length }) => sum + length + PAGE_BYTES, 0);
  const command: Command = {
    argv,
    env: { ...variables, ...ENVIRONMENT, ...toolchain?.env, ...recipe.env?.(memoryMb) },
    files: toolchain ? [...SYSTEM_FOLDERS, ...toolchain.folders] : [],
    binaries: toolchain?.binaries ?? [],
    selfPath: argv[0],
    hasProc: recipe.needsProc === "always",
    needsJail: true,
    scratchBytes: JAIL_SCRATCH_BYTES + filesBytes,
    stackMb: { usual: recipe.hasDeepStack ? memoryMb : undefined, most: memoryMb },
    // The watchdog holds the limit. This only stops what it would see too late, and leaves room for threads' stacks.
    dataMb: 2 * memoryMb + BUILD_MEMORY_MB,
  };
  const { headroomMb = NATIVE_HEADROOM_MB } = recipe;
  const terms = { memoryMb, headroomMb, paths: [...artefact.files.keys()], onLog };
  const jail = isForMoves
    ? await Starter.open(command, HOME)
    : await start({ ...command, argv: ["/bin/sh", "-c", GATE, "sh", ...argv], filter: "native" });
  try {
    const pid = jail instanceof Starter ? ((await jail.pid) as number) : await passGate(jail);
    await putFolder(pid, files);
    return jail instanceof Starter
      ? new MovesRunner(jail, terms)
      : new ProgramRunner({ ...terms, child: jail, meter: await processMeter(pid) });
  } catch (error) {
    await jail.kill();
    throw error;
  }
}

async function passGate(child: Child): Promise<number> {
  const timer = setTimeout(() => child.kill(), STALL_MS);
  const exit = await Promise.race([
    new Promise<void>((ready) => child.onBytes("stdout", () => ready())),
    child.exited,
  ]);
  clearTimeout(timer);
  if (exit) throw new SandboxError(`A bot's jail didn't start (${describeExit(exit)}).`);
  return (await child.pid) as number;
}

/** A bot that another toolchain compiled is built again from its source, once for each machine. */
async function upToDate<Name extends string>(
  recipe: Recipe<Name>,
  toolchain: Toolchain<Name>,
  bytes: Uint8Array,
): Promise<Artefact> {
  const [artefact, stamp] = [parseArtefact(bytes), stampOf(toolchain)];
  if (artefact.builtWith === null || artefact.builtWith === stamp) return artefact;
  const upload = new Map([...artefact.files].filter(([path]) => !path.startsWith(`${BUILT}/`)));
  const rebuilt = await cachedFile(
    `${digestOf(bytes).slice(0, 32)}-${stamp.replace(" ", "-")}.bot`,
    async () => {
      const result = await buildFiles(recipe, toolchain, { entry: artefact.entry, files: upload });
      if ("built" in result) return makeArtefact({ ...artefact, files: result.built });
      throw new SandboxError(
        `A bot that was built with ${artefact.builtWith} doesn't build with ${stamp}: ${result.problem.message}`,
      );
    },
  );
  return { ...artefact, files: new Map([...upload, ...parseArtefact(await readFile(rebuilt)).files]) };
}
