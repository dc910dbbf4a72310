// The process that starts Python once, and sends its memory.
import { send } from "../../jail/pipe.ts";
import { callGuest } from "../../runtimes/interpreter/child/isolated.ts";

send(Buffer.from(callGuest("snapshot", []).copySync()).toString("base64"));
