import type { Config } from "../config.ts";

/** The API's settings for signing up and in. Half a provider, or a rule that nobody could meet, is an error at the start. */
export function signInOf(config: Config) {
  const clientOf = (name: "OIDC" | "GITHUB", ...more: (string | undefined)[]) => {
    const [clientId, clientSecret] = [
      config[`HILLTOP_${name}_CLIENT_ID`],
      config[`HILLTOP_${name}_CLIENT_SECRET`],
    ];
    if (clientId && clientSecret && more.every(Boolean)) return { clientId, clientSecret };
    if (!clientId && !clientSecret && !more.some(Boolean)) return undefined;
    throw new Error(
      `Set ${more.length > 0 ? `HILLTOP_${name}_ISSUER, ` : ""}HILLTOP_${name}_CLIENT_ID and HILLTOP_${name}_CLIENT_SECRET together.`,
    );
  };
  const {
    HILLTOP_SIGNUP: signup,
    HILLTOP_SIGNUP_DOMAINS: signupDomains,
    HILLTOP_OIDC_ISSUER: issuer = "",
  } = config;
  const [oidc, github] = [clientOf("OIDC", issuer), clientOf("GITHUB")];
  if ((signup === "oidc" && !oidc) || (signup === "github" && !github))
    throw new Error(`HILLTOP_SIGNUP is "${signup}", but that provider is not set up.`);
  if (signupDomains && !oidc && !github)
    throw new Error(
      "HILLTOP_SIGNUP_DOMAINS needs GitHub or an OpenID Connect provider, since only they can verify an address.",
    );
  return {
    signup,
    signupDomains,
    oidc: oidc && { ...oidc, issuer },
    github: github && { ...github, url: config.HILLTOP_GITHUB_URL },
  };
}
