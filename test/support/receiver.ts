import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A webhook receiver on loopback. `answer` gets the number of earlier requests, and gives status and headers. */
export async function startReceiver(answer = (_count) => [204]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    response.writeHead(...answer(requests.length)).end();
    requests.push({ path: request.url, headers: request.headers, body });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}/hook`, port, requests };
}
