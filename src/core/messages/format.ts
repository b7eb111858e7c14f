export type MessageParams = Readonly<Record<string, string | number | Message>>;

/** Text for people, kept apart from its wording so that the string table can translate it. */
export interface Message {
  readonly key: string;
  readonly params?: MessageParams;
}

/** `{name}` stands for a parameter. The entry `key.one` is used when `count` is 1. */
export type MessageTable = Readonly<Record<string, string>>;

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Keeps a number's sign and a path's dots in place among words that run the other way. */
function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

export function formatMessage(table: MessageTable, { key, params = {} }: Message): string {
  const wording = (params.count === 1 ? table[`${key}.one`] : undefined) ?? table[key] ?? key;
  return wording.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = params[name] ?? placeholder;
    const text = typeof value === 'object' ? formatMessage(table, value) : String(value);
    return RIGHT_TO_LEFT.test(wording) ? isolated(text) : text;
  });
}

/** Plain text is a message that no table words differently. */
export function toMessage(message: Message | string): Message {
  return typeof message === 'string' ? { key: message } : message;
}
