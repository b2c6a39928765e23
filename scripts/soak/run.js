import { Command, InvalidArgumentError } from 'commander';
import { FILES } from './files.js';
import { GAMES } from './games.js';

/** A part has its usual number of `steps`, and `run(seed, count)`, which throws a short case if the seed fails. */
const PARTS = { ...GAMES, ...FILES };
const GROUPS = { games: Object.keys(GAMES), files: Object.keys(FILES) };
const MOST_FAILURES = 5;

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const program = new Command('npm run soak --');
program
  .addArgument(
    program.createArgument('[parts...]', 'by default, all').choices([...Object.keys(GROUPS), ...Object.keys(PARTS)]),
  )
  .option('--steps <count>', 'how many steps or mutations each part gets, at least', wholeNumber)
  .option('--from-seed <seed>', 'the first seed', wholeNumber, 0)
  .parse();
const options = program.opts();

for (const name of (program.args.length > 0 ? program.args : Object.keys(PARTS)).flatMap((arg) => GROUPS[arg] ?? arg)) {
  const { steps, run } = PARTS[name];
  const counts = { steps: 0, failures: 0 };
  const count = (what, more = 1) => {
    counts[what] = (counts[what] ?? 0) + more;
  };
  let seed = options.fromSeed;
  for (; counts.steps < (options.steps ?? steps) && counts.failures < MOST_FAILURES; seed++) {
    try {
      await run(seed, count);
    } catch (error) {
      count('failures');
      process.exitCode = 1;
      console.error(`\n${name} failed with seed ${seed}, after ${counts.steps} steps.\n${error.message}`);
      console.error(`Again: npm run soak -- ${name} --from-seed ${seed} --steps 1\n`);
    }
  }
  const figures = Object.entries(counts).map(([what, number]) => `${number.toLocaleString('en')} ${what}`);
  console.log(`${name}: ${figures.join(', ')}. The next seed is ${seed}.`);
}
