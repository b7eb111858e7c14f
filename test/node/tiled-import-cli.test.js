import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { cli } from '../support/cli.js';
import { folderWith, mapOf, picture, tileLayer, writeFiles } from '../support/small-maps.js';

const level = (...row) => mapOf([tileLayer(1, 'Ground', [row])]);
const ground = picture(64, 64);
const read = (folder) => readFileSync(join(folder, 'data.json'), 'utf8');
const tileCounts = (folder) =>
  JSON.parse(read(folder)).scenes.map(({ name, actors }) => [name, actors[0].children.length]);

describe('scene-elements import', () => {
  it('creates a project, updates its scene, and keeps apart another map of that name', () => {
    const folder = folderWith({ 'a/level.tmj': level(1), 'a/ground.png': ground });
    writeFiles(folder, { 'b/level.tmj': level(1, 2, 3), 'b/ground.png': ground });
    assert.match(
      cli(folder, 'import', 'a/level.tmj', 'data.json').stdout,
      /Added the scene "level"/,
    );
    writeFiles(folder, { 'a/level.tmj': level(1, 2) });
    assert.match(cli(folder, 'import', 'a/level.tmj', 'data.json').stdout, /Updated the scene/);
    cli(folder, 'import', 'b/level.tmj', 'data.json');
    assert.deepEqual(tileCounts(folder), [
      ['level', 2],
      ['level (2)', 3],
    ]);
    assert.equal(cli(folder, 'check', 'data.json').status, 0);
  });

  it('names a missing image and writes nothing, until --search finds it', () => {
    const folder = folderWith({ 'level.tmj': level(1), 'art/deep/ground.png': ground });
    const { status, stderr } = cli(folder, 'import', 'level.tmj', 'data.json');
    assert.deepEqual([status, existsSync(join(folder, 'data.json'))], [2, false]);
    assert.match(stderr, /the image ground\.png.*--search/);
    assert.equal(cli(folder, 'import', 'level.tmj', 'data.json', '--search', 'art').status, 0);
  });

  it('writes nothing through a link among the assets', () => {
    const folder = folderWith({ 'level.tmj': level(1), 'ground.png': ground, 'assets/a.txt': '' });
    const outside = folderWith();
    symlinkSync(outside, join(folder, 'assets/tiled'));
    const { stderr } = cli(folder, 'import', 'level.tmj', 'data.json');
    assert.match(stderr, /“tiled” is a link/);
    assert.deepEqual([readdirSync(outside), existsSync(join(folder, 'data.json'))], [[], false]);
  });

  it('refuses a damaged map with its cause, and leaves the project as it was', () => {
    const before = readFileSync('demo/game/data.json', 'utf8');
    const folder = folderWith({ 'level.tmx': '<map width="2"', 'data.json': before });
    const { status, stderr } = cli(folder, 'import', 'level.tmx', 'data.json');
    assert.deepEqual([status, read(folder) === before], [2, true]);
    assert.match(stderr, /^scene-elements: level\.tmx: The file is cut short\.\n$/);
  });
});
