import { expect } from '@open-wc/testing';
import { html } from 'lit';
import { Viewports } from '../../../src/index.js';
import { box, mount, until } from '../scene-viewport/rig.js';

const GREEN = [0, 255, 0];

describe('adding to the built-in panels', () => {
  it('paints an overlay until it is removed, and again on request', async () => {
    const { editor, pixel } = await mount([box('crate')]);
    let x = 100;
    const paint = (surface) => {
      const at = surface.project({ x, y: 0 });
      surface.context.fillStyle = '#0f0';
      surface.context.fillRect(at.x - 5, at.y - 5, 10, 10);
    };
    const remove = editor.use({ overlays: [{ id: 'spot', paint }] });
    expect(await pixel([100, 0])).to.eql(GREEN);
    x = 200;
    editor.service(Viewports).repaint();
    expect(await pixel([200, 0])).to.eql(GREEN);
    remove();
    expect(await pixel([200, 0])).to.not.eql(GREEN);
  });

  it('leaves out an overlay that throws, and paints the next', async () => {
    const { editor, pixel } = await mount([box('crate')]);
    const { error } = console;
    const logged: unknown[] = [];
    console.error = (cause) => logged.push(cause.message);
    const fail = ({ context }) => {
      context.translate(5000, 0);
      throw new Error('broken');
    };
    const fill = ({ context, width, height }) => {
      context.fillStyle = '#0f0';
      context.fillRect(0, 0, width, height);
    };
    try {
      editor.use({
        overlays: [
          { id: 'fail', paint: fail },
          { id: 'fill', paint: fill },
        ],
      });
      expect(await pixel([0, 0])).to.eql(GREEN);
      editor.service(Viewports).repaint();
      expect(await pixel([0, 0])).to.eql(GREEN);
    } finally {
      console.error = error;
    }
    expect(logged).to.eql(['broken']);
  });

  it('tells where the pointer is in the world', async () => {
    const { editor, viewport, moveTo } = await mount();
    const viewports = editor.service(Viewports);
    let seen;
    viewports.subscribe(() => (seen = viewports.active!.pointer));
    viewport.camera = { x: 100, y: 0, zoom: 2 };
    await moveTo([120, 30]);
    await until(() => seen && Math.round(seen.x) === 120 && Math.round(seen.y) === 30);
    await moveTo([320, 30]);
    await until(() => !seen);
  });

  it('shows toolbar items and row marks as they come and go', async () => {
    const { editor, root, toolbar } = await mount([box('crate'), box('barrel')]);
    const explorer = Object.assign(document.createElement('template-explorer'), { editor });
    root.append(explorer);
    const item = () => toolbar.shadowRoot!.querySelector('[part=items]')?.textContent;
    const marked = () =>
      [...explorer.shadowRoot!.querySelectorAll<HTMLElement>('.mark')].map(
        (dot) => `${dot.closest('.node')!.ariaLabel} ${dot.title} ${dot.style.color}`,
      );
    await until(() => explorer.shadowRoot!.querySelector('[aria-label=crate]'));
    const mark = { label: { key: 'To review' }, color: 'orange' };
    const remove = editor.use({
      toolbarItems: [{ id: 'count', render: () => html`<b>One</b>` }],
      rowMarkers: [{ id: 'review', marksOf: (row: any) => (row.actor === 'crate' ? [mark] : []) }],
    });
    await until(() => item() === 'One' && marked().length);
    expect(marked()).to.eql(['crate To review orange']);
    const row = explorer.shadowRoot!.querySelector('[aria-label=crate]')!;
    expect(row.getAttribute('aria-description')).to.contain('To review');
    remove();
    await until(() => !item() && !marked().length);
  });
});
