import { painted } from '../../support/browser.js';

/** Ways to point at the map inside the page's only wall map element. */
export function pointing(page) {
  const client = async (x, y) => {
    await painted(page);
    return page.evaluate((at) => document.querySelector('fog-board, fog-wall-map').pointOf(at), { x, y });
  };
  const on = (act) => async (x, y) => act(...Object.values(await client(x, y)));
  const hover = on((x, y) => page.mouse.move(x, y, { steps: 4 }));
  return {
    client,
    hover,
    click: on((x, y) => page.mouse.click(x, y)),
    tap: on((x, y) => page.touchscreen.tap(x, y)),
    /** Leaves the button down. */
    async drag(from, to) {
      await hover(...from);
      await page.mouse.down();
      await hover(...to);
    },
    async swipe(from, to) {
      const [start, end] = [await client(...from), await client(...to)];
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', start);
      for (const t of [0.3, 0.6, 1]) {
        await touch('touchMove', { x: start.x + (end.x - start.x) * t, y: start.y + (end.y - start.y) * t });
      }
      await touch('touchEnd');
    },
  };
}

/** One opaque green pixel. */
export const GREEN = {
  type: 'image/png',
  url: 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgOMEAAAGUAMlBGJ3rAAAAAElFTkSuQmCC',
};
