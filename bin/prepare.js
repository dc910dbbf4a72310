// npm runs this before it packs, after it clones from a git URL, and after an install in a checkout.
import { existsSync } from "node:fs";
import { launch } from "./launch.js";

const VITE = "node_modules/vite/bin/vite.js";

// An install may leave out the development tools, and so the site. A package must not.
const isInstall = ["ci", "install"].includes(process.env.npm_command ?? "");
const isCheckoutWithoutTools = isInstall && existsSync("node_modules") && !existsSync(VITE);
if (!isCheckoutWithoutTools) await launch(VITE, ["build", "apps/web", "--logLevel", "error"]);
