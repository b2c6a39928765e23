import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A network between the test's clients and its server, both on loopback, which can fail as a real one does: by
 * swallowing all that is sent, and closing nothing.
 */
export async function startProxy(serverUrl) {
  const pipes = new Set();
  let isDown = false;
  let muteNext = false;

  const proxy = createServer((client) => {
    const server = connect(Number(new URL(serverUrl).port), '127.0.0.1');
    const pipe = { client, server, up: !isDown, down: !isDown, isWebSocket: false };
    pipes.add(pipe);
    client.on('data', (bytes) => {
      if (pipe.up && /^upgrade: websocket/im.test(bytes.toString('latin1'))) {
        pipe.isWebSocket = true;
        if (muteNext) [pipe.down, muteNext] = [false, false];
      }
      if (pipe.up) server.write(bytes);
    });
    server.on('data', (bytes) => pipe.down && client.write(bytes));
    client.on('close', () => pipe.up && server.end());
    server.on('close', () => pipe.down && client.end());
    for (const socket of [client, server]) socket.on('error', () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  const destroy = (pipe) => {
    pipe.client.destroy();
    pipe.server.destroy();
    pipes.delete(pipe);
  };
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Swallows everything, on new connections too. */
    swallow() {
      isDown = true;
      for (const pipe of pipes) pipe.up = pipe.down = false;
    },
    /** Swallows what the server sends on the open WebSockets, while what the clients send still arrives. */
    swallowAnswers() {
      for (const pipe of pipes) if (pipe.isWebSocket) pipe.down = false;
    },
    /** The same for the next WebSocket, from its first byte. */
    swallowNextAnswers() {
      muteNext = true;
    },
    /** Lets new connections through. The old WebSockets stay silent for good, as after a change of network. */
    restore() {
      isDown = false;
      for (const pipe of pipes) if (!pipe.isWebSocket && !pipe.up) destroy(pipe);
    },
    /** Breaks every connection, in a way that both ends notice. */
    reset() {
      for (const pipe of pipes) destroy(pipe);
    },
    close() {
      this.reset();
      proxy.close();
    },
  };
}
