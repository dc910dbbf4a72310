import { checkLanguages, jailStatus } from "@hilltop/sandbox";

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const [jail, languages] = await Promise.all([jailStatus(), checkLanguages()]);
  if (json) return console.log(JSON.stringify({ node: process.version, jail, languages }, null, 2));
  console.log(`Node ${process.version} on ${process.platform}-${process.arch}\n`);
  for (const { id, available, hint } of [{ id: "jail", ...jail }, ...languages]) {
    console.log(`${id.padEnd(12)}${available ? "available" : `missing    ${hint}`}`);
  }
}
