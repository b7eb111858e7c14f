import { defaultStrings, type StringKey } from 'scene-elements/classes';

export const german: Partial<Record<StringKey, string>> = {
  'toolbar.save': 'Speichern',
  'label.Sprite': 'Bild',
  'label.*.opacity': 'Deckkraft',
  'key.Ctrl': 'Strg',
};

export const english = (key: StringKey): string | undefined => defaultStrings[key];

// @ts-expect-error A misspelled key is refused.
export const misspelled: StringKey = 'toolbar.safe';
