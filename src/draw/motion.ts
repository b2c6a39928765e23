/** How long a change of the fog takes to fade in, in milliseconds. */
export const FOG_FADE = 180;

/** False where there is no screen to animate, and for a person who has asked for reduced motion. */
export const mayAnimate = (): boolean =>
  globalThis.requestAnimationFrame !== undefined &&
  !globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches;
