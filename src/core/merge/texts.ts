import { isList, isObject, type Json } from '../model/json.js';

/** Whether any text in a value, at any depth, passes the test. */
export function someText(value: Json | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (isList(value)) return value.some((item) => someText(item, test));
  return isObject(value) && Object.values(value).some((item) => someText(item, test));
}
