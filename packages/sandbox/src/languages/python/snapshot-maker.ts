// The process that starts Python once, and sends its memory.
import { send } from "../../process/pipe.ts";
import { callGuest } from "../interpreter/child/isolated.ts";

send(Buffer.from(callGuest("snapshot", []).copySync()).toString("base64"));
