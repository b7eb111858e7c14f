import { expect } from '@open-wc/testing';
import { at, node, pixelsOf, show, square, unmountAll } from './rig.js';

afterEach(unmountAll);

describe('the browser’s limits', () => {
  it('keeps an export within the 16.7 million pixels that iOS can draw', async () => {
    const { renderer } = await show([node('a', { ...at(), ...square('#f00', 6000) })]);
    for (const options of [{ area: 'scene' }, { area: 'view', scale: 30 }] as const) {
      const { width, height } = await createImageBitmap(await renderer.toBlob(options));
      expect(width * height).to.be.within(16e6, 4096 * 4096);
    }
  });

  it('paints everything afresh when a lost context is restored', async () => {
    const sprite = node('a', { ...at(), ...square('#f00', 40, { src: 'tile.png' }) });
    const blocks = new Set<OffscreenCanvas>();
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (...args) {
      blocks.add(this);
      return getContext.apply(this, args);
    };
    const { canvas, pixels, renderer } = await show([sprite], [], { ratio: 2 }).finally(
      () => (OffscreenCanvas.prototype.getContext = getContext),
    );
    renderer.overlays = { handles: { grips: [{ x: 50, y: 50 }] } };
    const before = await pixels();
    // A page cannot lose a 2D context on purpose, so this does what the browser would.
    for (const each of [canvas, ...blocks]) (each.getContext('2d') as any).reset();
    expect(pixelsOf(canvas).data.some(Boolean)).to.be.false;
    canvas.dispatchEvent(new Event('contextrestored'));
    expect((await pixels()).data.every((value, i) => value === before.data[i])).to.be.true;
  });
});
