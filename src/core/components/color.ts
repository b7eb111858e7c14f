import { colord, extend } from 'colord';
import names from 'colord/plugins/names';

extend([names]);

/** A stored colour as CSS spells it. The engine also takes hex with "0x", or with nothing, before it. */
export function toCssColor(text: string): string {
  return text.replace(/^(?:0x)?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i, '#$1');
}

/** Whether the engine can read it: hex, `rgb()`, `hsl()` or a CSS name. */
export function isColor(text: string): boolean {
  return colord(toCssColor(text)).isValid();
}
