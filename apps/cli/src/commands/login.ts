import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import type { Credentials, ServerInfo, User } from "@hilltop/contract";
import { UsageError } from "../exit.ts";
import { Client, parseAddress } from "../remote/client.ts";
import { credentialsFile, readLogins, writeLogins } from "../remote/credentials.ts";
import { type OutputOptions, report } from "../terminal/output.ts";

interface Options extends OutputOptions {
  token?: string;
  name?: string;
  invite?: string;
}

export async function login(address: string, options: Options): Promise<void> {
  const url = parseAddress(address);
  const logins = readLogins();
  // A new token is shown only once, so we make sure of its place before we ask for one.
  writeLogins(logins);
  const stranger = new Client(url);
  const {
    token: given,
    name,
    invite,
  } = options.token || options.name ? options : await interview(stranger, options);
  const isNew = name !== undefined;
  const token = isNew
    ? (await stranger.post<Credentials>("/v1/users", { name, invite })).token
    : (given ?? "");
  const user = await new Client(url, token).get<User>("/v1/users/me");
  writeLogins({ url, tokens: { ...logins.tokens, [url]: token } });
  const file = credentialsFile();
  report(options, { url, user, file }, [
    `${isNew ? "Signed up" : "Logged in"} at ${url} as ${user.name}. Your token is in ${file}.`,
  ]);
}

async function interview(stranger: Client, { invite }: Options): Promise<Options> {
  if (!process.stdin.isTTY) throw new UsageError("Give --token to log in, or --name to sign up.");
  const token = await ask("Token (leave it empty to sign up): ", { isSecret: true });
  if (token) return { token };
  const { signup } = await stranger.get<ServerInfo>("/v1/server");
  const name = await ask("Name: ");
  return { name, invite: invite ?? (signup === "invite" ? await ask("Invite code: ") : undefined) };
}

async function ask(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_text, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  if (isSecret) process.stderr.write(question);
  try {
    return (await lines.question(question)).trim();
  } finally {
    lines.close();
    if (isSecret) process.stderr.write("\n");
  }
}
