import { hostname } from "node:os";
import type { Credentials, ServerInfo, SignIn, User } from "@hilltop/contract";
import { UsageError } from "../exit.ts";
import { Client, parseAddress } from "../remote/client.ts";
import { credentialsFile, readLogins, writeLogins } from "../remote/credentials.ts";
import { type OutputOptions, report } from "../terminal/output.ts";
import { ask } from "../terminal/prompt.ts";

interface Options extends OutputOptions {
  token?: string;
  name?: string;
  invite?: string;
  user?: string;
}

export async function login(address: string, options: Options): Promise<void> {
  // A single-use link is the site's account page, with a code after it.
  const [, site = address, link] = /^(.*)\/account#link=(.+)$/.exec(address) ?? [];
  const url = parseAddress(site);
  const logins = readLogins();
  // A new token is shown only once, so we make sure of its place before we ask for one.
  writeLogins(logins);
  const stranger = new Client(url);
  const {
    token: given,
    name,
    invite,
    user: known,
  } = link || options.token || options.name || options.user ? options : await interview(stranger, options);
  const password = process.env.HILLTOP_PASSWORD || undefined;

  let token = given ?? "";
  if (link) token = await tokenFor(stranger, { link, password });
  else if (known)
    token = await tokenFor(stranger, { name: known, password: password ?? (await askPassword()) });
  else if (name !== undefined)
    token = (await stranger.post<Credentials>("/v1/users", { name, invite, password })).token;
  const user = await new Client(url, token).get<User>("/v1/users/me");
  writeLogins({ url, tokens: { ...logins.tokens, [url]: token } });
  const file = credentialsFile();
  report(options, { url, user, file }, [
    `${name === undefined ? "Logged in" : "Signed up"} at ${url} as ${user.name}. Your token is in ${file}.`,
  ]);
}

/** Signs in just long enough to make a token that is named after this machine. */
async function tokenFor(stranger: Client, proof: SignIn): Promise<string> {
  const session = await stranger.signIn(proof);
  const { token } = await session.post<Credentials>("/v1/users/me/tokens", {
    name: `hilltop on ${hostname()}`.slice(0, 80),
  });
  await session.delete("/v1/sessions");
  return token;
}

function askPassword(): Promise<string> {
  if (!process.stdin.isTTY) throw new UsageError("Give the password in HILLTOP_PASSWORD.");
  return ask("Password: ", { isSecret: true });
}

async function interview(stranger: Client, { invite }: Options): Promise<Options> {
  if (!process.stdin.isTTY) throw new UsageError("Give --token or --user to log in, or --name to sign up.");
  const token = await ask("Token (leave it empty to use a password, or to sign up): ", { isSecret: true });
  if (token) return { token };
  const name = await ask("Name: ");
  if (/^y/i.test(await ask("Do you have an account with a password? [y/N] "))) return { user: name };
  const { signup } = await stranger.get<ServerInfo>("/v1/server");
  return { name, invite: invite ?? (signup === "invite" ? await ask("Invite code: ") : undefined) };
}
