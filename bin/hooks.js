// Lets an installed Hilltop run from its sources. Under node_modules, Node strips no types and npm links no
// workspaces. The launcher has every thread import this first.
import { readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";

const root = new URL("..", import.meta.url).href;
const APPS = ["api", "cli", "web", "worker"];

registerHooks({
  resolve(specifier, context, next) {
    const [, name, module = "index"] = /^@hilltop\/([^/]+)(?:\/(.+))?$/.exec(specifier) ?? [];
    if (name === undefined) return next(specifier, context);
    return next(`${root}${APPS.includes(name) ? "apps" : "packages"}/${name}/src/${module}.ts`, context);
  },
  load(url, context, next) {
    if (!url.startsWith(root) || !url.endsWith(".ts")) return next(url, context);
    const source = stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
    return { format: "module", source, shortCircuit: true };
  },
});
