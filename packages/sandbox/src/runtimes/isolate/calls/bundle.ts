import { existsSync } from "node:fs";
import { bundle } from "../../../bundle.ts";

/** A CommonJS script that exports `makeKit`, or null for a game whose bots don't act through calls. */
export async function bundleCallKit(kitFolder: URL): Promise<string | null> {
  const module = new URL("calls.ts", kitFolder);
  return existsSync(module) ? bundle(module) : null;
}
