import { expect } from '@open-wc/testing';
import { ComponentRegistry } from '../../../src/core/components/registry.js';
import { modernConfig, storedKey } from '../../../src/core/components/spellings.js';
import { game, node } from '../../runtime/game.js';

describe('old spellings', () => {
  const registry = new ComponentRegistry();
  const set = (name, config, key, value, project = game()) =>
    registry.withField(name, config, key, value, project);
  const shape = { type: 'rectangle', width: 4, height: 6, sortCenter: [1, 2] };
  const material = { type: 'lightsensitive', options: { color: '#f00', opacity: 0.5 } };

  it('are read as today’s', () => {
    expect(modernConfig('Shape', shape)).to.eql({
      type: 'rectangle',
      sizeX: 4,
      sizeY: 6,
      sortOffsetX: 1,
      sortOffsetY: 2,
    });
    expect(modernConfig('Collider', { centerX: 1, centerY: 2 })).to.eql({ offsetX: 1, offsetY: 2 });
    expect(modernConfig('Sprite', { material, rotation: 9 })).to.eql({
      color: '#f00',
      opacity: 0.5,
      rotation: 9,
    });
  });

  it('leave a modern config, and a Mesh’s material, as the same object', () => {
    const mesh = { width: 4, material: { name: 'Flash', options: { color: '#f00' } } };
    expect(modernConfig('Mesh', mesh)).to.equal(mesh);
  });

  it('give way to their successors, as in the engine', () => {
    const stale = { sortCenter: [5, 5], rotation: 90, sortOffsetX: 1, sortOffsetY: 2 };
    expect(modernConfig('Sprite', stale)).to.eql({ sortOffsetX: 1, sortOffsetY: 2 });
    expect(set('Sprite', stale, 'sortOffsetX', 3)).to.eql({ ...stale, sortOffsetX: 3 });
  });

  it('are written back in place', () => {
    expect(JSON.stringify(set('Shape', shape, 'sizeX', 8))).to.equal(
      JSON.stringify({ ...shape, width: 8 }),
    );
    expect(set('Shape', shape, 'sortOffsetY', 7)).to.eql({ ...shape, sortCenter: [1, 7] });
    expect(set('Sprite', { material }, 'opacity', 1)).to.eql({
      material: { type: 'lightsensitive', options: { color: '#f00', opacity: 1 } },
    });
    expect(storedKey('Shape', shape, 'sizeY')).to.equal('height');
    expect(storedKey('Shape', { sizeY: 1 }, 'sizeY')).to.equal('sizeY');
  });

  it('hide and show under their old names', () => {
    const circle = set('Shape', shape, 'type', 'circle');
    expect(circle).to.eql({ type: 'circle', sortCenter: [1, 2], radius: 5 });
    expect(set('Shape', circle, 'type', 'rectangle')).to.eql({ ...shape, width: 10, height: 10 });
  });

  it('are what Add Component writes in an old project', () => {
    const project = game({
      templates: [node('t', { Sprite: { sortCenter: [0, 0], rotation: 0 } })],
    });
    expect(registry.defaults('Collider', project)).to.include.keys('centerX', 'centerY');
    expect(registry.defaults('Shape', project)).to.include.keys('width').and.not.keys('sizeX');
    expect(registry.defaults('Sprite', project)).to.deep.include({
      sortCenter: [0, 0],
      rotation: 0,
      color: '#fff',
    });
    expect(set('Collider', {}, 'offsetX', 3, project)).to.eql({ centerX: 3 });
  });

  it('include the material in a project of 0.15', () => {
    const project = game({ actors: [node('a', { Sprite: { sortCenter: [0, 0], material } })] });
    expect(registry.defaults('Sprite', project).material).to.eql({
      type: 'basic',
      options: { color: '#fff', blending: 'normal', opacity: 1 },
    });
  });
});
