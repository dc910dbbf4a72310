// That a toolchain is installed doesn't show that it works in the jail. Only building and playing a bot does.
import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { delimiter } from "node:path";
import pMap from "p-map";
import { checkLanguages, type LanguageReport } from "./build.ts";
import { cachedFile, forgetCachedFile } from "./bundle.ts";
import { jailStatus } from "./jail/jail.ts";
import { MESSAGE_CHARS } from "./limits.ts";
import { prove } from "./prove.ts";
import { safeLine } from "./text.ts";
import type { LanguageId } from "./types.ts";

export interface ProofOptions {
  /** Languages that won't be used here, and so need no proof. */
  without?: readonly LanguageId[];
  /** Forgets earlier proofs. */
  afresh?: boolean;
}

/** `isBroken` is set where a language is installed and failed its proof. */
type Proven = LanguageReport & { isBroken?: true };

/** Which languages work here. A proof takes seconds, so a success is remembered until the machine's programs change. */
export async function provenLanguages({ without = [], afresh }: ProofOptions = {}): Promise<Proven[]> {
  const machine = await fingerprint();
  const check = async (report: LanguageReport): Promise<Proven> => {
    if (!report.available || without.includes(report.id)) return report;
    const name = `${machine}-${report.id}.proof`;
    try {
      if (afresh) await forgetCachedFile(name);
      await cachedFile(name, async () => {
        // A second attempt keeps one mishap from switching a language off until the worker restarts.
        const failure = (await prove(report.id)) && (await prove(report.id));
        if (failure) throw new Error(failure);
        return new Uint8Array();
      });
      return report;
    } catch (error) {
      const cause = safeLine((error as Error).message.replace(/\s+/g, " "), MESSAGE_CHARS);
      return {
        ...report,
        available: false,
        isBroken: true,
        hint: `It is installed, but a sample bot failed. ${cause}`,
      };
    }
  };
  return pMap(await checkLanguages(), check, { concurrency: 2 });
}

/** Changes when Hilltop or a package is installed, or when other programs would be found. */
async function fingerprint(): Promise<string> {
  const { PATH = "", JAVA_HOME } = process.env;
  const watched = [import.meta.filename, process.execPath, "/var/lib/dpkg/status", "/etc/ld.so.cache"];
  const changes = [...watched, ...PATH.split(delimiter)].map((path) => [path, changedAt(path)]);
  return hash("sha256", JSON.stringify([changes, JAVA_HOME, await jailStatus()])).slice(0, 16);
}

function changedAt(path: string): number | null {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return null; // PATH often names folders that are missing or closed to us.
  }
}
