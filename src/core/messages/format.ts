export type MessageParams = Readonly<Record<string, string | number | Message>>;

/** Text for people, kept apart from its wording so that the string table can translate it. */
export interface Message {
  readonly key: string;
  readonly params?: MessageParams;
}

/** `{name}` stands for a parameter. The entry `key.one` is used when `count` is 1. */
export type MessageTable = Readonly<Record<string, string>>;

export function formatMessage(table: MessageTable, { key, params = {} }: Message): string {
  const wording = (params.count === 1 ? table[`${key}.one`] : undefined) ?? table[key] ?? key;
  return wording.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = params[name] ?? placeholder;
    return typeof value === 'object' ? formatMessage(table, value) : String(value);
  });
}

/** Plain text is a message that no table words differently. */
export function toMessage(message: Message | string): Message {
  return typeof message === 'string' ? { key: message } : message;
}
