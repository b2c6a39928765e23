import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openLab } from '../../support/browser.js';
import { realMap } from '../../support/real-maps.js';

test('a click reaches every room of Gemstone Warrior that its exits reach', async () => {
  const level = JSON.parse(readFileSync(realMap('room-graphs/trizbort-gemstone-warrior.json'), 'utf8'));
  const reachable = new Set([level.start ?? level.rooms[0].id]);
  for (const id of reachable) {
    for (const exit of Object.values(level.rooms.find((room) => room.id === id).exits).flat())
      reachable.add(exit.to ?? exit);
  }
  const page = await openLab();
  const visited = await page.evaluate(async (level) => {
    const world = new fogline.RoomWorld(level);
    const view = world.view('ada');
    const map = Object.assign(document.createElement('fog-room-map'), { view });
    document.querySelector('main').append(map);
    map.addEventListener('fog-room-travel', ({ detail }) => {
      for (const direction of detail.directions) world.go('ada', direction);
    });
    // Some exits lead one way, so each try begins at the start.
    for (let tries = 0; tries < level.rooms.length; tries++) {
      world.enter('ada');
      await map.updateComplete;
      const next = view.map().rooms.find(({ state }) => state === 'known');
      if (!next) break;
      map.floor = next.floor;
      await map.updateComplete;
      map.shadowRoot.querySelector(`[data-room="${next.id}"]`).dispatchEvent(new MouseEvent('click'));
    }
    return view.visited();
  }, level);
  expect(new Set(visited)).toEqual(reachable);
  expect(reachable.size).toBe(43);
});
