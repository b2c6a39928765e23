// The parser alone is a fraction of the package, whose types do not name this entry.
declare module 'css-tree/parser' {
  const parse: typeof import('css-tree').parse;
  export default parse;
}
