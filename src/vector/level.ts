export interface VectorLevel {
  readonly kind: 'vector';
  readonly width: number;
  readonly height: number;
  readonly notes: readonly string[];
}
