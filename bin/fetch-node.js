// npm runs this after an install, while there is a network and the folder can be written. If it fails or is skipped,
// the launcher does the same when it is first run.
import { isNodeSupported, spareNode } from "./spare-node.js";

try {
  if (!isNodeSupported) spareNode();
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
}
