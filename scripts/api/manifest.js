// The analyzer finds the elements' members and attributes. Events, parts and colours are read from the code that makes
// them, so that there are no tags to fall behind it.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ts as analyzerTs, create } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import ts from 'typescript';
import { themes } from '../../dist/draw/theme.js';

const root = new URL('../../', import.meta.url);
const MODULE = 'dist/elements/index.js';
const byName = (a, b) => (a.name < b.name ? -1 : 1);

/** Every class under src/elements by its name, with the text of its file. */
function analyzeClasses() {
  const modules = readdirSync(new URL('src/elements', root), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/elements/${name.replaceAll('\\', '/')}`)
    .sort()
    .map((path) => analyzerTs.createSourceFile(path, readFileSync(new URL(path, root), 'utf8'), 99, true));
  const classes = create({ modules, plugins: litPlugin() }).modules.flatMap(({ declarations }, index) =>
    declarations.filter(({ kind }) => kind === 'class').map((found) => ({ ...found, source: modules[index].text })),
  );
  return new Map(classes.map((found) => [found.name, found]));
}

/** Answers from the built declarations, where type parameters are filled in and internal members are gone. */
function typesOf(program) {
  const checker = program.getTypeChecker();
  const propertiesOf = (symbol) => {
    const properties = checker.getDeclaredTypeOfSymbol(symbol).getProperties();
    return new Map(properties.map((property) => [property.name, property]));
  };
  const exported = (path, name) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(fileURLToPath(new URL(path, root))));
    return checker.tryGetMemberInModuleExports(name, module);
  };
  const global = (name) => checker.resolveName(name, undefined, ts.SymbolFlags.Type, false);
  return {
    tags: [...propertiesOf(global('HTMLElementTagNameMap')).values()].filter(({ name }) => name.startsWith('fog-')),
    events: propertiesOf(global('HTMLElementEventMap')),
    colours: propertiesOf(exported('dist/draw/theme.d.ts', 'Theme')),
    classOf: (tag) => checker.getTypeOfSymbol(tag),
    typeOf: (symbol) => ({
      text: checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, ts.TypeFormatFlags.NoTruncation),
    }),
    describe: (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker)) || undefined,
  };
}

function describeElement(tag, classes, types) {
  const type = types.classOf(tag);
  const found = classes.get(type.symbol.name);
  const lineage = (one) => (one ? [one, ...lineage(classes.get(one.superclass?.name))] : []);
  const source = lineage(found)
    .map(({ source }) => source)
    .join('\n');
  const namesIn = (pattern) =>
    [...new Set([...source.matchAll(pattern)].flatMap(([, names]) => names.split(' ')))].sort();
  const typed = (symbol) => ({ type: types.typeOf(symbol), description: types.describe(symbol) });
  const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
    privacy === 'public' && !isStatic && !name.endsWith('Callback') && type.getProperty(name);

  return {
    kind: 'class',
    name: found.name,
    tagName: tag.name,
    customElement: true,
    description: found.description,
    superclass: { name: 'LitElement', package: 'lit' },
    members: found.members
      .filter(isPublic)
      .map(({ inheritedFrom, privacy, ...member }) =>
        member.kind === 'field' ? { ...member, ...typed(type.getProperty(member.name)) } : member,
      )
      .sort(byName),
    attributes: (found.attributes ?? [])
      // HTML does not tell capitals apart, and lit observes the name in lower case.
      .map(({ name, fieldName }) => ({ name: name.toLowerCase(), fieldName, ...typed(type.getProperty(fieldName)) }))
      .sort(byName),
    events: namesIn(/this\.(?:emit|send)(?:<[^(]*>)?\(\s*'(fog-[a-z-]+)'/g).map((name) => {
      if (!types.events.has(name)) throw new Error(`${name} is missing from GlobalEventHandlersEventMap.`);
      return { name, ...typed(types.events.get(name)) };
    }),
    cssParts: namesIn(/\bpart="([a-z -]+)"/g).map((name) => ({ name })),
    cssProperties: [
      { name: '--fog-font', description: 'The `font` of all text.' },
      ...[...types.colours].map(([name, symbol]) => ({
        name: `--fog-${name}`,
        syntax: '<color>',
        default: themes.dark[name],
        description: types.describe(symbol),
      })),
    ],
  };
}

/** The text of custom-elements.json. */
export function elementsManifest(program) {
  const [classes, types] = [analyzeClasses(), typesOf(program)];
  const declarations = types.tags.sort(byName).map((tag) => describeElement(tag, classes, types));
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: 'js', name, declaration: { name, module: MODULE } },
    { kind: 'custom-element-definition', name: tagName, declaration: { name, module: MODULE } },
  ]);
  const modules = [{ kind: 'javascript-module', path: MODULE, declarations, exports }];
  return `${JSON.stringify({ schemaVersion: '2.1.0', modules }, null, 2)}\n`;
}
