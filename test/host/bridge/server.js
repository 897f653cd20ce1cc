import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveDisk } from './disk.js';
import { fenceAround } from './fence.js';
import { servePrograms } from './programs.js';

/**
 * Serves the host's page and stands behind its Node modules, on the loopback interface and under a secret path.
 * `assets` maps a name to `{ type, body }`.
 */
export async function startBridge({ folders, home, assets }) {
  const prefix = `/${randomUUID()}/`;
  const isInside = fenceAround(folders);
  let listener;
  const send = (event) => listener?.write(`data: ${JSON.stringify(event)}\n\n`);
  const services = [serveDisk(isInside), servePrograms({ isInside, home, send })];
  const calls = Object.assign({}, ...services.map((service) => service.calls));

  const server = createServer((request, response) => {
    const name = request.url.startsWith(prefix) ? request.url.slice(prefix.length) : undefined;
    if (name === 'events') {
      listener = response.writeHead(200, { 'content-type': 'text/event-stream' });
      listener.flushHeaders();
    } else if (Object.hasOwn(assets, name)) {
      response
        .writeHead(200, { 'content-type': `${assets[name].type}; charset=utf-8` })
        .end(assets[name].body);
    } else if (Object.hasOwn(calls, name)) {
      answer(calls[name], request, response).catch(() => response.destroy());
    } else {
      response.writeHead(204).end();
    }
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    /** For the page to call directly, which is several times cheaper than a request. The reply is an event. */
    async call(id, name, args) {
      const reply = await perform(calls[name], args);
      const data = JSON.stringify(
        Buffer.isBuffer(reply.value) ? { base64: reply.value.toString('base64') } : reply,
      );
      listener?.write(`event: reply\nid: ${id}\ndata: ${data}\n\n`);
    },
    async close() {
      server.close().closeAllConnections();
      await Promise.all(services.map((service) => service.close()));
    },
  };
}

/** `args` is a JSON list, with bytes as `{ base64 }`. */
async function perform(call, args) {
  const revive = (arg) =>
    arg?.base64 === undefined ? (arg ?? undefined) : Buffer.from(arg.base64, 'base64');
  try {
    return { value: await call(...JSON.parse(args).map(revive)) };
  } catch ({ code, message }) {
    return { error: { code, message } };
  }
}

async function answer(call, request, response) {
  const reply = await perform(call, await text(request));
  if (Buffer.isBuffer(reply.value))
    response.setHeader('content-type', 'application/octet-stream').end(reply.value);
  else response.end(JSON.stringify(reply));
}
