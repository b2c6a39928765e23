/** The light on a place. */
export interface Light {
  /** From 0, unlit, to 1. */
  readonly level: number;
  /** That of the brightest light, if it has one. */
  readonly colour?: string;
}
