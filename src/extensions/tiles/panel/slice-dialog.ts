import { html, nothing, render } from 'lit';
import type { Panel } from '../../../classes.js';
import type { Picture } from '../files/pictures.js';
import { sheetGrid, type Slicing } from '../model/index.js';
import { askFields, field } from './controls.js';
import { sheetView } from './sheet-view.js';

export interface SliceAnswer extends Slicing {
  readonly name: string;
  readonly strips: boolean;
}

const USUAL_SIZES = [16, 32, 24, 8, 20, 18, 12, 10];
const PREVIEW = { width: 368, height: 280 };

/** A first answer: the most usual size that the sheet divides into. */
export function guessSlicing(name: string, { width, height }: Picture): SliceAnswer {
  const size = USUAL_SIZES.find((each) => width % each === 0 && height % each === 0) ?? 16;
  return { name, tileWidth: size, tileHeight: size, margin: 0, spacing: 0, strips: false };
}

/** Resolves to undefined when it is dismissed. */
export async function askSlicing(
  panel: Panel,
  picture: Picture,
  start: SliceAnswer,
  isNew: boolean,
): Promise<SliceAnswer | undefined> {
  const body = document.createElement('div');
  const scale = Math.min(PREVIEW.width / picture.width, PREVIEW.height / picture.height);
  let answer = start;
  /** The height follows the width until it is given by itself. */
  let isSquare = start.tileWidth === start.tileHeight;

  const change = (values: Partial<SliceAnswer>): void => {
    answer = { ...answer, ...values };
    draw();
  };
  const pixels = (key: keyof Slicing, least: number): unknown => {
    const set = (text: string): void => {
      const value = Number(text);
      if (!text || !Number.isInteger(value) || value < least) return;
      if (key === 'tileHeight') isSquare = false;
      change({ [key]: value, ...(key === 'tileWidth' && isSquare && { tileHeight: value }) });
    };
    return field(panel.t(`tiles.${key}`), answer[key], set, least);
  };
  const draw = (): void => {
    const { columns, rows } = sheetGrid(answer, picture);
    const misfit = columns && rows ? '' : panel.t('tiles.noFit');
    const setStrips = ({ target }: { target: HTMLInputElement }): void =>
      change({ strips: target.checked });
    render(
      html`<div class="sheet preview" .style=${`width:${picture.width * scale}px`}>
          ${sheetView(picture, answer)}
        </div>
        <p class="muted count" role="status">
          ${misfit || panel.t('tiles.count', { columns, rows })}
        </p>
        <div class="row first">
          ${pixels('tileWidth', 1)}${pixels('tileHeight', 1)}${pixels('margin', 0)}${pixels('spacing', 0)}
        </div>
        ${field(panel.t('tiles.name'), answer.name, (name) => change({ name }))}
        ${
          isNew
            ? html`<label class="row"
                ><input type="checkbox" @change=${setStrips} />${panel.t('tiles.strips')}</label
              >`
            : nothing
        }`,
      body,
    );
    body.querySelector('input')!.setCustomValidity(misfit);
  };

  draw();
  const button = panel.t(isNew ? 'tiles.add' : 'tiles.apply');
  return (await askFields(panel, panel.t('tiles.slice'), body, button)) ? answer : undefined;
}
