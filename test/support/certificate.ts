import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A certificate for `localhost` that is its own authority, as a provider's own CA is to us. */
export function makeCertificate(folder, name = "server") {
  const [keyPath, path] = [join(folder, `${name}.key`), join(folder, `${name}.crt`)];
  const options = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost`;
  execFileSync("openssl", [...options.split(" "), "-keyout", keyPath, "-out", path], { stdio: "ignore" });
  return { path, key: readFileSync(keyPath, "utf8"), cert: readFileSync(path, "utf8") };
}
