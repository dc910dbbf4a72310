import type { App } from "../context.ts";

const GRACE_MS = 8000;
const POLL_MS = 20;

/**
 * Lets the requests in flight finish when the server closes, and then ends every connection. One that is kept alive,
 * or has never sent a request, would hold the server open.
 */
export function drainOnClose(app: App): void {
  const { server } = app;
  let inFlight = 0;
  server.on("request", (_request, response) => {
    inFlight++;
    response.on("close", () => inFlight--);
  });
  app.addHook("preClose", async () => {
    if (!server.listening) return;
    const deadline = performance.now() + GRACE_MS;
    const sweep = setInterval(() => {
      if (inFlight === 0 || performance.now() > deadline) server.closeAllConnections();
    }, POLL_MS);
    server.once("close", () => clearInterval(sweep));
  });
}
