#!/usr/bin/env node
import { CommanderError } from 'commander';
import { explain, tell } from './output.js';
import { createProgram } from './program.js';
import { UsageError } from './usage.js';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, is no failure.
  if (error.code === 'EPIPE') process.exit();
  tell(`fogline: Cannot write the output: ${error.message}`);
  process.exit(1);
});
process.stderr.on('error', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    tell(`fogline: ${explain(error)}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
