// Each save here was written by the release itself, beside a record of what that release made of it. Neither is ever
// made again. They hold shares, ghosts, discoveries, cones, doors that changed out of sight, and pieces.
import { readFileSync } from 'node:fs';
import { loadData, loadWorld, saveWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { recordOf } from './saved-games.js';

const fixture = (name) => readFileSync(new URL(`fixtures/2cb1550/saves/${name}`, import.meta.url));

describe.each(['grid', 'rooms', 'rooms-fixed-layout', 'vector'])('the save "%s" of 2cb1550', (name) => {
  const released = JSON.parse(String(fixture(`${name}.json`)));

  test('opens whole, and plays on as it did there', () => {
    expect(recordOf(loadWorld(fixture(`${name}.fog`)))).toMatchObject(released);
    expect(loadData(fixture(`${name}.fog`))).toEqual({ turn: 41 });
  });

  test('loses nothing when it is saved again', () => {
    expect(recordOf(loadWorld(saveWorld(loadWorld(fixture(`${name}.fog`)))))).toMatchObject(released);
  });
});
