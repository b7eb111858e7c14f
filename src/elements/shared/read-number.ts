import { ProjectError } from '../../core/project-error.js';

const TOKEN = /[\d.,]+(?:e[+-]?\d+)?|px|deg|\S/gi;
const UNIT = /^(px|deg|°)$/i;
/** A thousand in some countries and one in others, or else digits in groups. */
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$|,.*[.,]|\..*,/;
/** The signs of typeset text, of East Asian input methods and of Arabic keyboards. */
const OTHER_SIGNS: Readonly<Record<string, string>> = {
  '−': '-',
  '×': '*',
  '÷': '/',
  '。': '.',
  '٫': '.',
};

function refuse(key: 'inspector.notNumber' | 'inspector.ambiguousComma'): never {
  throw new ProjectError('field.invalid', { path: '', problem: { key } });
}

function inAscii(text: string): string {
  return text
    .replace(/[！-～]/g, (fullWidth) => fullWidth.normalize('NFKC'))
    .replace(/[٠-٩۰-۹]/g, (arabicDigit) => String(arabicDigit.charCodeAt(0) % 16))
    .replace(/./g, (sign) => OTHER_SIGNS[sign] ?? sign);
}

/** Works out numbers joined by `+ - * /` and brackets. NaN for anything else. */
function calculate(tokens: string[]): number {
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function operand(): number {
    if (take('-')) return -operand();
    if (take('+')) return operand();
    let value: number;
    if (take('(')) {
      value = sum();
      if (!take(')')) return NaN;
    } else {
      const digits = tokens.shift() ?? '';
      if (AMBIGUOUS_COMMA.test(digits)) refuse('inspector.ambiguousComma');
      value = digits ? Number(digits.replace(',', '.')) : NaN;
    }
    if (UNIT.test(tokens[0] ?? '')) tokens.shift();
    return value;
  }

  function product(): number {
    let value = operand();
    for (;;) {
      if (take('*')) value *= operand();
      else if (take('/')) value /= operand();
      else return value;
    }
  }

  function sum(): number {
    let value = product();
    for (;;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  const value = sum();
  return tokens.length ? NaN : value;
}

/**
 * What a user means by the text in a number field: `1,5`, `45°`, `16*3`, or `+=8`, which starts from
 * `old`. Throws a `ProjectError` whose `path` is left for the field's label.
 */
export function readNumber(text: string, old?: unknown): number {
  let tokens: string[] = inAscii(text).match(TOKEN) ?? [];
  const [operator = '', second, ...rest] = tokens;
  if (second === '=' && '+-*/'.includes(operator)) {
    if (typeof old !== 'number') refuse('inspector.notNumber');
    tokens = [String(old), operator, '(', ...rest, ')'];
  }
  const isArithmetic = tokens.slice(1).some((token) => '+-*/'.includes(token));
  const value = calculate(tokens);
  if (!Number.isFinite(value)) refuse('inspector.notNumber');
  // 0.1+0.2 is 0.3, while a number that is typed out keeps every digit.
  return isArithmetic && !Number.isInteger(value) ? Number(value.toPrecision(15)) : value;
}
