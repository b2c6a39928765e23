// `npm start [-- FILE]`: builds what is on disk and serves the playground.
console.error('Building Fogline...');
await import('./build.js');
// npm runs scripts in the package's folder, but FILE is relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'serve', '--open', '--demos');
await import('../dist/cli/main.js');
