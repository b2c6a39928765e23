// Turns the API report of a release into a program that uses all of it. While that program compiles against the build,
// so do the programs of that release's users.
import ts from 'typescript';

const declarationsIn = (report) =>
  ts.createSourceFile('report.ts', report.match(/```ts\n(.*)```/s)[1], ts.ScriptTarget.Latest, true).statements;
const nameOf = (node) => (node.name ?? node.declarationList?.declarations[0].name)?.getText();
const has = (node, keyword) => node.modifiers?.some((modifier) => modifier.getText() === keyword) ?? false;

const typeParameters = (...nodes) => nodes.flatMap((node) => node.typeParameters ?? []);
const angled = (list) => (list.length > 0 ? `<${list.join(', ')}>` : '');
const declared = (...nodes) => angled(typeParameters(...nodes).map((each) => each.getText().replace(/ = .*/s, '')));
const passed = (node) => angled(typeParameters(node).map(nameOf));

/** `shared` is the report of the main entry, which holds the types that the other entries share with it. */
export function programUsing(entry, report, shared) {
  const own = declarationsIn(report);
  const taken = new Set(own.map(nameOf));
  const borrowed = report === shared ? [] : declarationsIn(shared).filter((node) => !taken.has(nameOf(node)));
  return [
    `import * as now from '${entry}';`,
    'declare function allOf<Now, Released extends Now>(): void;',
    ...borrowed.map((node) => restated(node, 'fogline')),
    ...own.map((node) => restated(node, entry)),
    ...own.filter((node) => has(node, 'export')).flatMap((node) => [usesOf(node, own)].flat(2)),
  ].join('\n');
}

/** Types stay as released. A class's name means today's class, since only that has its private fields. */
function restated(node, entry) {
  if (ts.isImportDeclaration(node)) return node.getText();
  const text = `declare ${node.getText().replace(/^export /, '')}`;
  if (!ts.isClassDeclaration(node) || !has(node, 'export')) return text;
  return `import { ${nameOf(node)} } from '${entry}';\n${text.replace('class ', 'class Released')}`;
}

function usesOf(node, all) {
  const name = nameOf(node);
  if (ts.isFunctionDeclaration(node)) return call(`now.${name}${passed(node)}`, node, [node]);
  if (ts.isVariableStatement(node)) return `now.${name} satisfies typeof ${name};`;
  const type = name + passed(node);
  // Assignment alone would not miss an optional field that was dropped.
  if (!ts.isClassDeclaration(node)) return `(${declared(node)}() => allOf<keyof now.${type}, keyof ${type}>());`;

  const withBoth = `${declared(node)}(self: ${type}, released: Released${type})`;
  const methods = node.members.filter((member) => ts.isMethodDeclaration(member) && !has(member, 'static'));
  return [
    `${withBoth} => self satisfies typeof released;`,
    ...writableIn(node, all).map((key) => `${withBoth} => { self.${key} = released.${key}; };`),
    ...node.members.filter(ts.isConstructorDeclaration).map((member) => call(`new ${type}`, member, [node])),
    ...methods.map((member) => call(`self.${nameOf(member)}${passed(member)}`, member, [node, member], type)),
  ];
}

/** Functions that call with the released arguments, and need the released result. */
function call(callee, signature, generic, self = undefined) {
  const parameters = signature.parameters.map((parameter) => parameter.getText());
  const names = signature.parameters.map((parameter) => (parameter.dotDotDotToken ? '...' : '') + nameOf(parameter));
  const result = signature.type ? `: ${signature.type.getText()}` : '';
  const head = `${declared(...generic)}(${[...(self ? [`self: ${self}`] : []), ...parameters].join(', ')})${result}`;
  // An object literal is refused for an option that is no longer known, where a variable is not.
  const options = signature.parameters.filter(({ type }) => ts.isTypeLiteralNode(type));
  const spelt = (name) => {
    const fields = options.find((parameter) => nameOf(parameter) === name)?.type.members.map(nameOf);
    return fields ? `{ ${fields.map((field) => `${field}: ${name}!.${field}`).join(', ')} }` : name;
  };
  return [names, names.map(spelt)].map((list) => `(function ${head} { return ${callee}(${list.join(', ')}); });`);
}

function writableIn(node, all) {
  const isWritable = (member) =>
    ts.isSetAccessor(member) ||
    (ts.isPropertyDeclaration(member) && !has(member, 'readonly') && !has(member, 'static'));
  const base = node.heritageClauses?.[0].types[0].expression.getText();
  const inherited = all.filter((other) => ts.isClassDeclaration(other) && nameOf(other) === base);
  return [...node.members.filter(isWritable).map(nameOf), ...inherited.flatMap((other) => writableIn(other, all))];
}
