/** What the vector formats add to the options of `loadLevel`. */
export interface VectorReadOptions {
  /** What a Universal VTT portal that is not closed stands for. Defaults to 'windows'. */
  readonly openPortals?: 'windows' | 'doors';
  /** For an SVG: the shapes whose outlines are walls, as 'fill:#271406', 'stroke:black', 'id:Walls' or 'class:wall'. */
  readonly walls?: string | readonly string[];
}
