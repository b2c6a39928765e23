/**
 * The one way to the inside of a public object, for the library's other folders: `world[INTERNALS].terrain`. No entry
 * exports the symbol, and each member under it is marked so that the build leaves it out of the declarations. Being a
 * symbol, it cannot clash with a name in a user's subclass.
 */
export const INTERNALS: unique symbol = Symbol('internals');
