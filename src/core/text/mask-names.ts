import { isHash, isLiteral, isPublicId, isQuantity, looksLikeCode, looksRandom } from './mask-values';

/**
 * Code, configuration, markup and prose have countless ways to give a name a value. So instead of knowing
 * them, this looks at the few words after a suggestive name for one that looks random. The vaguer the name,
 * and the farther off the word is, the more random it has to look.
 */

const PASSWORD_NAME =
  /pass(?:w(?:or)?d|wort|phrase|code)|(?:require|store|key|[_.-])pass(?![a-z])|[_.;-]pwd?(?![a-z])|identified by|securestring|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|şifre|mật khẩu|парол[ьяеи]м?|비밀 ?번호|비번|패스워드|암호(?!화)|パスワード|暗証番号|密[码碼]|口令/;
const SECRET_NAME =
  /secret[oa]?|token|credential|bearer|authorization|(?:api|access|account|private|signing|encryption|master|licen[sc]e|auth|app|service|role|client|subscription)[ _-]?(?:key|키|キー)|zugangsdaten|jeton|segredo|geheimnis|токен[аы]?|секрет|토큰|시크릿|인증 ?키|トークン|シークレット|秘密鍵|[密秘私][钥鑰]|金鑰|令牌|[凭憑][证證]/;
const VAGUE_NAME =
  /key|(?<!o)auth|pass|pwd?|creds?|login|salt|pat|jwt|hmac|signing|cookie|schlüssel|clé|clave|chave|chiave|ключ|키|キー|鍵/;

const NAMES = new RegExp(`(${PASSWORD_NAME.source})|(${SECRET_NAME.source})|${VAGUE_NAME.source}`, 'gi');

const EVERYDAY_WORD = /^(?:key|pass|pat|login|cookie|키|キー)$/i;

/** What may follow within the same identifier: `_PROD` or `Value`, but not the `izer` of `tokenizer`. */
const REST_OF_NAME = /^s?(?![a-z/]|\.(?:[a-z]{1,3}|json|ya?ml|java)\b)[\w-]{0,40}(?![\w/-])/;
const KEY_OF_DATA =
  /(?:cache|primary|foreign|sort|partition|row|object|storage|s3|idempotency|dedupe?|pub|public|publishable|site|host|issue|project|lock|unique|query|page|cursor|next|continuation)[ _-]?$/i;
/** Says that what follows is something about the secret, or something else altogether. */
const OTHER_THING =
  /(?:^|[^a-z])(?:u?u?ids?|sha\d*|hash|digest|checksum|fingerprint|commits?|revision|branch|version|file|path|ur[il]|arn|name|prefix|count|session|request|trace|job|run)$|[a-z](?:Id|ID|Hash|Name|File|Path|Url)$|^(?:커밋|コミット|提交)/;
/** Words that do not count towards the distance between a name and its value. */
const JOINING_WORD =
  /^(?:\d{1,5}|is|to|ist|lautet|est|es|value|default|defaultValue|content|body|b|type|string|&?str|String|text|byte|const|val|sensitive|true|or|env|with|as|now)$/i;
const BINDS = /(?:[:=：＝>|,(]|\b(?:is|to|ist|lautet|est|es)|[는은はé是为為—-])[\s"'`*\\[「]*$/;
const ENDS_STATEMENT = /‹|[.!?;]\s(?!=)|。/;
const LINE_BREAK = /\n|\\n/;

/** All that stands in quotes or between tags, or else a run of the characters that keys are made of. */
const WORD =
  /(?<=["'`>])[\w$/+!@#%^&*](?:(?!["'`<\\])[!-~]){5,}(?=\\?["'`<])|(?<!\\)[\w+/$@#!%](?:[\w+/~!@#$%^&*.-]*[\w+/!@#$%])?(?:={1,2}(?![\w"'$={[(]))?/g;
const REST_OF_WORD = /[\w+/=-]*/y;
const LONGEST_NAME = 20;
const REACH = 100;
const WINDOW = 300;
const MOST_WORDS = 10;
const MOST_LOOSE_WORDS = 7;

/** A `setting` is a vague name that is part of a longer one, such as `WEATHER_KEY`, or is no everyday word. */
type NameKind = 'password' | 'secret' | 'setting' | 'vague';
export type Span = readonly [start: number, end: number];

/** Somewhere in nearly every secret, and in few other words. */
const IRREGULARITY =
  /\d(?:[A-Za-z]\w{3}|(?<=\w{3}[A-Za-z]\d))|[A-Z](?<=[a-z][A-Z][a-z]?.)|[b-df-hj-np-tv-xz]{7}/g;
const LONGEST_LEAD = 160;

/** Looking for names is slow, so only the stretches that lead up to an irregular word are searched. */
export function* secretsNearNames(text: string): Generator<Span> {
  let searched = 0;
  IRREGULARITY.lastIndex = 0;
  while (IRREGULARITY.test(text)) {
    const from = Math.max(searched, IRREGULARITY.lastIndex - LONGEST_LEAD);
    const to = IRREGULARITY.lastIndex + LONGEST_LEAD;
    const stretch = text.slice(from, to + LONGEST_NAME);
    searched = to;
    NAMES.lastIndex = 0;
    for (let name = NAMES.exec(stretch); name && from + name.index < to; name = NAMES.exec(stretch)) {
      const span = secretAfter(text, name, from + name.index);
      if (span) {
        yield span;
        NAMES.lastIndex = span[1] - from;
      }
      searched = Math.max(searched, from + NAMES.lastIndex);
    }
    IRREGULARITY.lastIndex = searched;
  }
}

function secretAfter(text: string, name: RegExpExecArray, start: number): Span | undefined {
  const end = start + name[0].length;
  const window = text.slice(end, end + WINDOW);
  // Scripts without spaces put the value right after the name.
  const rest = /[a-z]$/i.test(name[0]) ? REST_OF_NAME.exec(window)?.[0] : '';
  if (rest === undefined || OTHER_THING.test(rest.toLowerCase())) return undefined;
  const nameKind = kindOfName(name, text.slice(Math.max(0, start - LONGEST_NAME), start), rest);
  const span = nameKind && valueIn(window, rest.length, nameKind);
  if (!span) return undefined;
  REST_OF_WORD.lastIndex = end + span[1];
  if (span[1] >= WINDOW - 1) REST_OF_WORD.test(text);
  return [end + span[0], REST_OF_WORD.lastIndex];
}

function kindOfName([name, password, secret]: RegExpExecArray, before: string, rest: string) {
  if (password) return 'password';
  if (KEY_OF_DATA.test(before) && !/secret/i.test(name)) return undefined;
  if (secret) return 'secret';
  if (/[a-z]$/i.test(before) && /^[a-z]+$/.test(name)) return undefined;
  if (/[A-Z]$/.test(before) && /^(?!KEY)[A-Z]+$/.test(name)) return undefined;
  return /[\w-]$/.test(before) || rest.length > 1 || !EVERYDAY_WORD.test(name) ? 'setting' : 'vague';
}

function valueIn(window: string, start: number, nameKind: NameKind): Span | undefined {
  let [position, looseWords, hasLeftLine] = [start, 0, false];
  WORD.lastIndex = start;
  for (let count = 0; count < MOST_WORDS; count++) {
    const found = WORD.exec(window);
    if (!found || found.index > REACH) return undefined;
    const [word] = found;
    const between = window.slice(position, found.index);
    hasLeftLine ||= LINE_BREAK.test(between);
    if (ENDS_STATEMENT.test(between) || (hasLeftLine && looseWords > 0 && !/[:：]\s/.test(between))) break;
    const isBound = BINDS.test(between) || BINDS.test(window.slice(start, found.index));
    const isNext = looseWords === 0 && (isBound || !hasLeftLine) && !/\p{L}{5}/u.test(between);
    if (isNext && isChosenSecret(word, nameKind, between)) return [found.index, WORD.lastIndex];
    if (isSecret(word, nameKind, isNext, isBound)) return [found.index, WORD.lastIndex];
    if (OTHER_THING.test(word) || OTHER_THING.test(word.toLowerCase())) break;
    if (!JOINING_WORD.test(word) && (hasLeftLine || ++looseWords > MOST_LOOSE_WORDS)) break;
    position = WORD.lastIndex;
  }
  return undefined;
}

function isSecret(word: string, nameKind: NameKind, isNext: boolean, isBound: boolean): boolean {
  if (word.length < 6 || !/\d|[a-z][A-Z]|\w{20}/.test(word)) return false;
  if (!isLiteral(word) || isQuantity(word) || isPublicId(word)) return false;
  if (nameKind === 'password' && isNext && isBound && isMadeUpPassword(word)) return true;
  if (!looksRandom(word)) return false;
  if (nameKind === 'vague')
    return word.length >= 16 && !isHash(word) && (isNext || isBound || /^\w{24,}$/.test(word));
  // Commits and UUIDs are often mentioned near any word.
  if (isHash(word)) {
    const isCommitOrUuid = word.length === 40 || word.length === 36;
    if (isCommitOrUuid) return isNext && (isBound || nameKind !== 'setting');
    return word.length >= 16 && (isNext || isBound || nameKind !== 'setting');
  }
  return word.length >= (isNext && nameKind !== 'setting' ? 8 : 16) && !looksLikeCode(word);
}

/** What a person makes up is not random. With only a space before it, it shows by its signs, quotes or closing number. */
function isChosenSecret(word: string, nameKind: NameKind, between: string): boolean {
  if (word.length < 8 || !isLiteral(word) || isQuantity(word) || !isMadeUpPassword(word)) return false;
  if (/^[A-Za-z]\w{3,}[!@#$%^&*][\w!@#$%^&*]*$/.test(word))
    return nameKind === 'password' || nameKind === 'secret';
  return (
    nameKind === 'password' &&
    (/^ +["']$/.test(between) || (between === ' ' && /^[A-Z]?[a-z]{4,}\d{2,}$/.test(word)))
  );
}

const isMadeUpPassword = (word: string): boolean =>
  /\d/.test(word) && /^[^-_./]*[A-Za-z][^-_./]*$/.test(word) && !looksLikeCode(word) && !/^pass/i.test(word);
