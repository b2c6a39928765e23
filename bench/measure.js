/**
 * Times each named function and returns its median milliseconds per call. The contestants take turns, so that a busy
 * moment on the machine falls on all of them.
 */
export function race(contestants, { rounds = 7, roundMs = 15 } = {}) {
  const entries = Object.entries(contestants);
  const samples = entries.map(() => []);
  // The first two rounds only warm up the compiler.
  for (let round = -2; round < rounds; round++) {
    entries.forEach(([, run], index) => {
      const time = timeCalls(run, roundMs);
      if (round >= 0) samples[index].push(time);
    });
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index])]));
}

/**
 * A race of work that cannot be repeated, such as exploring. Each contestant prepares, untimed, and returns the function
 * to time. Returns the median milliseconds.
 */
export function raceAfresh(contestants, { rounds = 9, warmUps = 4 } = {}) {
  const entries = Object.entries(contestants);
  const samples = entries.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    entries.forEach(([, prepare], index) => {
      const time = timeCalls(prepare(), 0);
      if (round >= 0) samples[index].push(time);
    });
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index])]));
}

function timeCalls(run, atLeastMs) {
  const start = performance.now();
  let calls = 0;
  let elapsed;
  do {
    run();
    calls++;
    elapsed = performance.now() - start;
  } while (elapsed < atLeastMs);
  return elapsed / calls;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const show = (value) => String(typeof value === 'number' && !Number.isInteger(value) ? +value.toPrecision(3) : value);

/** Prints objects with the same keys as aligned columns. */
export function table(title, rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(show))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const pad = (text, column) => (column ? text.padStart(widths[column]) : text.padEnd(widths[column]));
  console.log(`\n${title}\n${lines.map((line) => `  ${line.map(pad).join('  ')}`).join('\n')}`);
}

/** Prints a figure beside its goal, `atLeast` or `atMost`. */
export function goal(name, value, { atLeast, atMost }) {
  const met = atLeast === undefined ? value <= atMost : value >= atLeast;
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(`  ${met ? 'met   ' : 'MISSED'} ${name}: ${show(value)} (goal: ${bound})`);
}
