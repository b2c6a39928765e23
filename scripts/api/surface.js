import { createProgram } from '../../dist/cli/program.js';
import { elementsManifest } from './manifest.js';
import { apiReports } from './reports.js';

function commandReport() {
  const program = createProgram();
  const sections = [program, ...program.commands].map((command) => {
    const name = command === program ? 'fogline' : `fogline ${command.name()}`;
    // A fixed width, or the report would depend on the terminal.
    return `## ${name}\n\n\`\`\`text\n${command.configureHelp({ helpWidth: 120 }).helpInformation()}\`\`\`\n`;
  });
  return ['# The command\n\nWritten by `npm run api`.\n', ...sections].join('\n');
}

/** All that users can rely on, as the text of each file that records it. */
export function describeSurface() {
  const { reports, program } = apiReports();
  return new Map([
    ...reports,
    ['api/command.md', commandReport()],
    ['custom-elements.json', elementsManifest(program)],
  ]);
}
