// `node bin/run.js SCRIPT ARGS...` runs one of the checkout's scripts on a Node that is new enough.
import { launch } from "./launch.js";

const [script = "", ...args] = process.argv.slice(2);
await launch(script, args);
