import { css } from 'lit';

/** How much of an element must show for it to count as on the screen. */
const MOSTLY = 0.9;

export const onScreenStyles = css`
  [data-off-screen] > * {
    position: fixed; z-index: 10; inset: auto 8px 8px; max-width: 420px; margin-inline: auto;
    border: 1px solid var(--_accent); box-shadow: 0 4px 16px #0006;
  }
`;

/**
 * Makes a function for lit's `ref`. While the element is scrolled out of sight, its content floats at the bottom of the
 * screen. It needs `onScreenStyles`.
 */
export function keepOnScreen(): (holder: Element | undefined) => void {
  let observer: IntersectionObserver | undefined;
  return (holder) => {
    observer?.disconnect();
    if (!(holder instanceof HTMLElement)) return;
    const update = (entries: IntersectionObserverEntry[]) => {
      const { intersectionRatio, boundingClientRect } = entries[entries.length - 1];
      const offScreen = intersectionRatio < MOSTLY;
      // Emptied, it would shrink into sight again.
      holder.style.minHeight = offScreen ? `${boundingClientRect.height}px` : '';
      holder.toggleAttribute('data-off-screen', offScreen);
    };
    observer = new IntersectionObserver(update, { threshold: MOSTLY });
    observer.observe(holder);
  };
}
