import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** Lets a server or a worker compile the declarations without the DOM's types. With them, these merge and add nothing. */
const DOM_NAMES = `interface CanvasRenderingContext2D {}
interface HTMLCanvasElement {}
interface FileList { item(index: number): File | null }
`;
const WITHOUT_DOM = { 'dist/index.d.ts': './dom.d.ts', 'dist/formats/index.d.ts': '../dom.d.ts' };

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const fail = ({ messageText }) => {
  throw new Error(ts.flattenDiagnosticMessageText(messageText, '\n'));
};

/** Protected members are how the elements talk to their base classes, and no promise to users. */
const withoutProtected = (context) => {
  const visit = (node) =>
    ts.isClassElement(node) && node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ProtectedKeyword)
      ? undefined
      : ts.visitEachChild(node, visit, context);
  return visit;
};

/** Compiles src/ into dist/. */
export function compile() {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: fail };
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(path('tsconfig.build.json'), {}, host);
  const compilerHost = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo };
  const program = ts.createProgram(fileNames, options, compilerHost);
  const { diagnostics } = program.emit(undefined, undefined, undefined, false, {
    afterDeclarations: [withoutProtected],
  });
  const problems = [...program.getSyntacticDiagnostics(), ...diagnostics];
  if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, compilerHost));
  ts.sys.writeFile(path('dist/dom.d.ts'), DOM_NAMES);
  for (const [name, dom] of Object.entries(WITHOUT_DOM)) {
    ts.sys.writeFile(path(name), `/// <reference path="${dom}" />\n${ts.sys.readFile(path(name))}`);
  }
}
