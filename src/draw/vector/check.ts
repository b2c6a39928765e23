import { refuse } from '../../core/check.js';
import type { VectorView } from '../../vector/view.js';

/** A world is refused too, so that the truth is never drawn by mistake. */
export function checkView(view: VectorView): void {
  if (view?.kind !== 'vector' || !('fog' in view)) refuse('The view', 'a view of a wall map', view);
}
