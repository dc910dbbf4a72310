// The process that builds one JavaScript or TypeScript upload.
import { receive, send } from "../../../jail/pipe.ts";
import { compile, type Upload } from "./compile.ts";

const upload = receive<Upload>();
if (upload) compile(upload).then(send);
