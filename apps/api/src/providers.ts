// The outside services that can vouch for a user: any OpenID Connect provider, and GitHub, which speaks only OAuth.
import type { Identity } from "@hilltop/store";
import * as client from "openid-client";
import pMemoize from "p-memoize";
import { z } from "zod";
import type { Context } from "./context.ts";

export interface Profile extends Identity {
  /** What to call a new account. */
  name: string | undefined;
  /** The addresses that the provider has verified. They only ever decide who may sign up. */
  emails: string[];
}

export interface Provider {
  scope: string;
  configure(): Promise<client.Configuration>;
  profileOf(tokens: Awaited<ReturnType<typeof client.authorizationCodeGrant>>): Promise<Profile>;
}

export function providersOf({ github, oidc, signupDomains }: Context): {
  github?: Provider;
  oidc?: Provider;
} {
  return { ...(github && { github: gitHub(github, !!signupDomains) }), ...(oidc && { oidc: openId(oidc) }) };
}

/** The host has named the provider's address, and may have meant plain HTTP, as for one on the same machine. */
const allowancesFor = (url: string) => (url.startsWith("http:") ? [client.allowInsecureRequests] : []);

const Claims = z.object({
  preferred_username: z.string().optional().catch(undefined),
  name: z.string().optional().catch(undefined),
  email: z.string().optional().catch(undefined),
  email_verified: z.boolean().catch(false),
});

function openId({ issuer, clientId, clientSecret }: NonNullable<Context["oidc"]>): Provider {
  const configure = pMemoize(() =>
    client.discovery(new URL(issuer), clientId, undefined, client.ClientSecretBasic(clientSecret), {
      execute: allowancesFor(issuer),
    }),
  );
  return {
    scope: "openid profile email",
    configure,
    async profileOf(tokens) {
      const [config, { iss, sub, ...claims }] = [await configure(), tokens.claims() as client.IDToken];
      const more =
        config.serverMetadata().userinfo_endpoint &&
        (await client.fetchUserInfo(config, tokens.access_token, sub));
      const { preferred_username, name, email, email_verified } = Claims.parse({ ...claims, ...more });
      // A user name is often a mail address or a student number, and an account's name is public.
      const shown = name ?? preferred_username?.split("@")[0];
      return { issuer: iss, subject: sub, name: shown, emails: email && email_verified ? [email] : [] };
    },
  };
}

function gitHub(
  { url, clientId, clientSecret }: NonNullable<Context["github"]>,
  needsEmails: boolean,
): Provider {
  const [site, api] = url ? [url, `${url}/api/v3`] : ["https://github.com", "https://api.github.com"];
  const server = {
    issuer: `${site}/login/oauth`,
    authorization_endpoint: `${site}/login/oauth/authorize`,
    token_endpoint: `${site}/login/oauth/access_token`,
  };
  const config = new client.Configuration(server, clientId, clientSecret);
  for (const allow of allowancesFor(site)) allow(config);
  return {
    scope: needsEmails ? "user:email" : "",
    configure: async () => config,
    async profileOf({ access_token }) {
      const read = async (path: string) =>
        (await client.fetchProtectedResource(config, access_token, new URL(api + path), "GET")).json();
      // A login can pass to someone else, and an id can't.
      const { id, login } = z.object({ id: z.int(), login: z.string() }).parse(await read("/user"));
      const emails = needsEmails
        ? z.array(z.object({ email: z.string(), verified: z.boolean() })).parse(await read("/user/emails"))
        : [];
      return {
        issuer: site,
        subject: `${id}`,
        name: login,
        emails: emails.flatMap(({ email, verified }) => (verified ? email : [])),
      };
    },
  };
}
