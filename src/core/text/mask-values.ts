/** What a value looks like by itself, whatever name it stands under. */

const RUNS = /[A-Za-z0-9]+/g;
/** `getUser2FA` is made of `get`, `User`, `2` and `FA`. */
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const PRONOUNCEABLE = /^(?=.*[aeiouy])(?!.*(?:[^aeiouy]{5}|q[^ul]))[a-z]{3,16}$/i;
const HASH_OR_UUID = /^(?:0x)?(?=.*\d)(?=.*[a-f])(?:[\da-f]{7,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const DIGITS_ALL_OVER = /(?:[A-Za-z]{1,12}\d{1,6}){3}[A-Za-z]|\d(?:[A-Za-z]{1,12}\d{1,6}){3}/;
const LONGEST_JUDGED = 200;

export const isHash = (value: string): boolean => HASH_OR_UUID.test(value);

/** A name is made of words. What a machine drew changes between capitals, small letters and digits all the time. */
export function looksRandom(whole: string): boolean {
  const value = whole.slice(0, LONGEST_JUDGED);
  if (value.length < 8) return false;
  if (isHash(value) || DIGITS_ALL_OVER.test(value)) return true;
  let [length, changes, inWords, longestRun] = [0, 0, 0, 0];
  for (const run of value.match(RUNS) ?? []) {
    const pieces = run.match(PIECES) ?? [];
    length += run.length;
    changes += pieces.length - 1;
    if (/[A-Za-z]/.test(run)) longestRun = Math.max(longestRun, run.length);
    for (const piece of pieces) if (PRONOUNCEABLE.test(piece)) inWords += piece.length;
  }
  const wordShare = inWords / length;
  if (longestRun >= 20 && wordShare < 0.6) return true;
  return changes >= 3 && changes / length >= 0.2 && wordShare < 0.35 + changes / length;
}

const PLACEHOLDER =
  /^(?:\$[{(]|\$[A-Za-z_]+:|[<{[(‹…]|%[\w(]+[%)]|#\{|\.+[*+]|\*{3}|!!\D|\?\w*\W|\w+:\/\/|arn:|(?:your|example|dummy|fake|placeholder)[_ -])|\.\.\.$|\*{4}|x{6}|x{4}$|[_-]here$|^(?:[*x•._-]+|true|false|null|nil|none|undefined|string|include|omit|same-origin|required|optional|redacted|password|secret|token|change[_-]?me)$/i;
const VARIABLE = /^\$(?:[A-Z_][A-Z\d_]*|[a-z_][a-z\d_]*)(?!\w)/;
const PATH =
  /^(?:~|\.\.?)[\\/]|^[A-Za-z]:(?:[\\/]|$)|^\/\/\w+[.-]|^\/[a-z]{4,}\/|\w\/[\da-f]{24}|\/\w+\.[a-z]{2,5}$|^\/?(?:[a-z_.-]{3,}\/[a-z_.-]{3}|(?:tmp|var|etc|opt|run|usr|home|Users)\/)|\w\.(?:[jt]sx?|jsonl?|ya?ml|toml|txt|md|pem|key|p8|p12|py|go|rs|env|html|png|log)(?::\d+)*$/;
const QUANTITY =
  /^[-+~]?\d[\d_,.]{0,14}(?:[-/]\d[\d_,.]{0,14})?(?:[kmgb]b?|ms|[smhd%]|e\d+)?\W*$|^\d{1,4}-[a-z]{3,12}$|^\d{4}-\d\d-\d\d|^(?:[\^~v]|[<>=]=? ?)?\d{1,3}\.\d{1,3}\.[\dx]{1,3}(?:-[a-z]+[.\d]*)?$/i;

/** A number, perhaps with a unit, a date or a version. */
export const isQuantity = (value: string): boolean => QUANTITY.test(value);

/** False for what only stands for a secret: a placeholder, a variable, or the path of a file. */
export function isLiteral(whole: string): boolean {
  const value = whole.slice(0, LONGEST_JUDGED);
  if (PLACEHOLDER.test(value) || PATH.test(value) || VARIABLE.test(value)) return false;
  return !/^[$/]/.test(value) || looksRandom(value);
}

/** The start of a call, a member or a generic type; a plain word; a sized type such as `Uint8Array`. */
const CODE =
  /^[&*!]?[A-Za-z_$]+(?:\d{1,3}[A-Za-z_]*)?(?:!?[(<[]|[?!]?\.[A-Za-z_#]|::|->)|^[&*!]?[A-Za-z_.,;/|-]+[)\]}>:?!*.]*$|^(?:u?int|float|base|bytes|sha|aes|utf|argon|oauth|pbkdf|[her]s)-?\d{1,3}[\w-]*\W*$/i;

export const looksLikeCode = (value: string): boolean =>
  CODE.test(value) && !(value.length >= 16 && looksRandom(value));

/** Issued at random, but to be shown: the ids of requests and customers, digests, publishable keys. */
const PUBLIC_ID =
  /^(?:(?:toolu|srvtoolu|msg|req|resp|call|cus|price|prod|sub|pi|evt|acct|user|org|run|dpl|prj|team|pk)_|sha\d+-|AAAA[BCE]\d)/;

export const isPublicId = (value: string): boolean => PUBLIC_ID.test(value);
