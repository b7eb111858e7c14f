import { jsonEqual } from '../../../core/model/json.js';

/** Whether two texts hold the same JSON. A form changes line ends, and a server may reformat. */
export function isSameContent(a: string, b: string): boolean {
  if (a === b) return true;
  try {
    // Trimming also takes off a byte order mark.
    return jsonEqual(JSON.parse(a.trim()), JSON.parse(b.trim()));
  } catch {
    return false;
  }
}
