import { fixture, waitUntil } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import type { Editor } from '../../../src/core/index.js';
import '../../../src/elements/template-explorer/define.js';
import type { TemplateExplorer } from '../../../src/elements/template-explorer/template-explorer.js';
import { at, editorOf, instance, node } from '../../support/projects.js';

export const isFirefox = /Firefox/.test(navigator.userAgent);
export const until = (test: () => unknown) => waitUntil(test, String(test), { timeout: 20_000 });
export const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

afterEach(() => resetMouse());

export const game = () =>
  editorOf(
    [
      node('Rock', { ...at(), Shape: { type: 'rectangle', sizeX: 8, sizeY: 8, fill: '#f00' } }),
      node('Tower', at(), [node('Gun', at(0, -4))]),
    ],
    {
      a: [
        node('Group', at(100, 0), [node('Inner', at(5, 5))]),
        instance('Rock 1', 'Rock', at(10, 10), [node('Moss', at())]),
        instance('Tower 1', 'Tower', at(20, 20), [instance('Gun 1', 'Gun')]),
        node('Plain', at(30, 30)),
      ],
      b: [instance('Rock 2', 'Rock', at())],
    },
  );

/** Presses chords such as `Control+c`, one after another. */
export async function press(...chords: string[]) {
  for (const chord of chords) {
    const keys = chord.split('+');
    const last = keys.pop()!;
    for (const down of keys) await sendKeys({ down });
    await sendKeys({ press: last });
    for (const up of keys) await sendKeys({ up });
    await frame();
  }
}

export async function type(text: string) {
  await sendKeys({ type: text });
  await frame();
}

export function pointIn(element: Element, down = 0.5): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height * down)];
}

export async function click(element: Element, { button = 'left', holding = '' } = {}) {
  if (holding) await sendKeys({ down: holding });
  await sendMouse({ type: 'click', position: pointIn(element), button: button as 'left' });
  if (holding) await sendKeys({ up: holding });
  await frame();
}

export async function drag(from: Element, to: Element, down = 0.5) {
  const [x, y] = pointIn(from);
  const end = pointIn(to, down);
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down' });
  for (const position of [[x + 8, y], [x + 16, y], [end[0] + 1, end[1]], end, end]) {
    await sendMouse({ type: 'move', position: position as [number, number] });
    await frame();
  }
  await sendMouse({ type: 'up' });
  await frame();
}

export async function mount(editor: Editor = game(), attributes = '') {
  const element = await fixture<TemplateExplorer>(
    `<template-explorer ${attributes}></template-explorer>`,
  );
  Object.assign(element.style, { float: 'left', width: '280px', height: '560px' });
  element.editor = editor;
  await frame();
  await frame();
  const root = element.shadowRoot!;
  const all = (selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];
  const labelOf = (item: HTMLElement) => item.ariaLabel ?? item.innerText.trim().split('\n')[0]!;
  const named = (selector: string, name: string) => {
    const found = all(selector).find((item) => labelOf(item) === name);
    if (!found) throw new Error(`No “${name}” among: ${all(selector).map(labelOf).join(', ')}`);
    return found;
  };
  const row = (name: string) => named('.node', name);
  const choose = (label: string) => click(named('.item', label));
  return {
    element,
    editor,
    root,
    all,
    named,
    row,
    choose,
    labels: (selector: string) => all(selector).map(labelOf),
    /** The rendered rows, each with a dash for every level down. */
    rows: () =>
      all('.node').map((item) => '-'.repeat(Number(item.ariaLevel ?? 1) - 1) + item.ariaLabel),
    focusedRow: () =>
      root.getElementById(root.activeElement?.getAttribute('aria-activedescendant') ?? '')
        ?.ariaLabel,
    selected: () => editor.selection.targets.map((target) => editor.project.get(target)!.name),
    childNames: (scope: string | null, parentId: string | null = null) =>
      editor.project
        .tree(scope)
        .children(parentId)
        .map(({ name }) => name),
    async menu(name: string, label: string) {
      await click(row(name), { button: 'right' });
      await choose(label);
    },
    async search(text: string) {
      await click(root.querySelector('.search-box input')!);
      await type(text);
    },
  };
}
