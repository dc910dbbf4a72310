/** Fetches as a browser does that keeps cookies, but follows no redirect by itself. */
export function cookieJar() {
  const cookies = new Map();
  const send = async (url, { headers, ...options } = {}) => {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { redirect: "manual", ...options, headers: { cookie, ...headers } });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  };
  return { send };
}

/** A browser on the site at `url`. Its calls come from the site's own origin unless another is named. */
export function browserAt(url) {
  const { send } = cookieJar();
  const call = async (method, path, body?, headers = { origin: url }) => {
    const response = await send(url + path, { method, headers, body: JSON.stringify(body) });
    return {
      status: response.status,
      headers: response.headers,
      body: await response.json().catch(() => undefined),
    };
  };
  return {
    send,
    call,
    signIn: (proof) => call("POST", "/v1/sessions", proof),
    /** Undefined when nobody is signed in. */
    name: async () => (await call("GET", "/v1/users/me")).body.name,
  };
}
