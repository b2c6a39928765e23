// npm run example:colyseus. docs/colyseus-example.md lists the environment variables.
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { startServer } from './server.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** The page, bundled in memory. Nothing else is served, so no path leads to the disk. */
async function bundlePage() {
  const root = fileURLToPath(new URL('.', import.meta.url));
  const options = { write: false, target: 'es2022', chunkSizeWarningLimit: 1000 };
  const { output } = await build({ root, configFile: false, logLevel: 'error', build: options });
  return new Map(
    output.map(({ fileName, code, source }) => [
      fileName === 'index.html' ? '/' : `/${fileName}`,
      { type: `${TYPES[extname(fileName)]}; charset=utf-8`, body: code ?? source },
    ]),
  );
}

const { HOST, PORT, REDIS_URL, PUBLIC_ADDRESS } = process.env;
try {
  const { url, close } = await startServer({
    host: HOST || undefined,
    port: Number(PORT || 2567),
    redisUrl: REDIS_URL,
    publicAddress: PUBLIC_ADDRESS || undefined,
    files: await bundlePage(),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().then(() => process.exit()));
  console.error('Frontier is ready. Open this address in two browser windows:');
  console.log(url);
} catch (error) {
  console.error(error.code === 'EADDRINUSE' ? `Port ${error.port} is taken. Set PORT to another.` : error.message);
  process.exit(1);
}
