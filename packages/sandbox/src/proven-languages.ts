// That a toolchain is installed doesn't show that it works in the jail. Only building and playing a bot does.
import { hash } from "node:crypto";
import { globSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import pMap from "p-map";
import { checkLanguages, type LanguageReport } from "./build.ts";
import { cachedFile, forgetCachedFile } from "./bundle.ts";
import { CONDA_ROOT } from "./install.ts";
import { jailStatus } from "./jail/jail.ts";
import { MESSAGE_CHARS } from "./limits.ts";
import { prove } from "./prove.ts";
import { safeLine } from "./text.ts";
import type { LanguageId } from "./types.ts";

export interface ProofOptions {
  /** Languages that won't be used here, and so need no proof. */
  without?: readonly LanguageId[] | undefined;
  /** Forgets earlier proofs. */
  afresh?: boolean;
}

/** `isBroken` is set where a language is installed and failed its proof. */
export type ProvenReport = LanguageReport & { isBroken?: boolean };

export interface Proofs {
  /** An installed language counts as available until its proof fails. */
  soFar(): ProvenReport[];
  done: Promise<unknown>;
  /** Starts no more proofs. */
  stop(): void;
}

/** Finds which languages work here. A proof takes seconds, so a success is remembered until the machine's programs change. */
export async function proveLanguages({ without, afresh }: ProofOptions = {}): Promise<Proofs> {
  const machine = await fingerprint();
  const reports: ProvenReport[] = await checkLanguages(without);
  let isStopped = false;
  const check = async (report: ProvenReport, index: number): Promise<void> => {
    if (!report.available || isStopped) return;
    const name = `${machine}-${report.id.replace(":", "-")}.proof`;
    try {
      if (afresh) await forgetCachedFile(name);
      await cachedFile(name, async () => {
        // A second attempt keeps one mishap from switching a language off until the worker restarts.
        const failure = (await prove(report.id)) && (await prove(report.id));
        if (failure) throw new Error(failure);
        return new Uint8Array();
      });
    } catch (error) {
      const cause = safeLine((error as Error).message.replace(/\s+/g, " "), MESSAGE_CHARS);
      const hint = `It is installed, but a sample bot failed. ${cause}`;
      reports[index] = { ...report, available: false, isBroken: true, hint };
    }
  };
  return {
    soFar: () => [...reports],
    done: pMap([...reports], check, { concurrency: 2 }),
    stop: () => (isStopped = true),
  };
}

/** Changes when Hilltop or a package is installed, or when other programs would be found. */
async function fingerprint(): Promise<string> {
  const { PATH = "", JAVA_HOME, HILLTOP_PYTHON, HILLTOP_LANGUAGES_DIR = "" } = process.env;
  const watched = [
    import.meta.filename,
    process.execPath,
    "/var/lib/dpkg/status",
    "/etc/ld.so.cache",
    CONDA_ROOT,
  ];
  const descriptors = HILLTOP_LANGUAGES_DIR ? globSync(join(HILLTOP_LANGUAGES_DIR, "*.json")) : [];
  const changes = [...watched, ...descriptors, ...PATH.split(delimiter)].map((path) => [
    path,
    changedAt(path),
  ]);
  return hash("sha256", JSON.stringify([changes, JAVA_HOME, HILLTOP_PYTHON, await jailStatus()])).slice(
    0,
    16,
  );
}

function changedAt(path: string): number | null {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return null; // PATH often names folders that are missing or closed to us.
  }
}
