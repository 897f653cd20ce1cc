import { anyPattern } from './any-pattern';
import { secretsNearNames, type Span } from './mask-names';
import { PROVIDER_HINTS, PROVIDER_TOKEN } from './mask-tokens';
import { isHash, isLiteral, isPublicId, isQuantity, looksLikeCode, looksRandom } from './mask-values';

/** Where the secrets of one kind stand in a text, in order. */
type Finder = (text: string) => Iterable<Span>;

interface SecretRules {
  /** Text that matches none of these holds nothing for the finders, and that is most text. */
  readonly hints: readonly RegExp[];
  readonly finders: readonly Finder[];
}

const LONGEST_NAME = 100;

/**
 * The pattern matches just the secret, or ends with a group named `secret`. Every repetition in it that can
 * fail is bounded, which keeps matching linear. `accepts` weeds out the code and placeholders that also match.
 */
const matching = (pattern: RegExp, accepts?: (secret: string, match: string) => boolean): Finder =>
  function* (text) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const secret = match.groups?.secret ?? match[0];
      const start = pattern.lastIndex - secret.length;
      if (!secret.startsWith('‹') && (accepts?.(secret, match[0]) ?? true)) yield [start, pattern.lastIndex];
      // What is no secret may be the name of one, as in `secret: {token: …}`.
      else if (secret.length < LONGEST_NAME) pattern.lastIndex = Math.max(start, match.index + 1);
    }
  };

const joined = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => `(?:${source})`).join(''), flags);

const isRandom = (secret: string): boolean => isLiteral(secret) && looksRandom(secret);
const isUnmistakable = (secret: string): boolean =>
  secret.length >= 12 && isRandom(secret) && !isHash(secret) && !isPublicId(secret);

const IN_ADDRESSES: SecretRules = {
  hints: [/:\/\/[^\s@]{1,500}@|@tcp\(|hooks?[./]|api\.tele/, /[?&](?:key|sig|code|X-|app|hmac)/i],
  finders: [
    matching(/:\/\/[^\s:/@"'<>]{0,200}:(?<secret>[^\s/"'<>]{1,300})(?=@[\w[])/g, isLiteral),
    matching(/\w:(?<secret>[^\s:"']{3,100})(?=@tcp\()/g, isLiteral),
    matching(
      /(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[\w.-]{0,100}:(?<secret>(?!\d+\/)[^\s"'<>@]{1,300})(?=@\w)/g,
      isLiteral,
    ),
    // A token in the place of the user's name, as Git hosts take it.
    matching(/https?:\/\/(?<secret>[\w-]{20,200})(?=(?::[^\s/@]{0,300})?@[\w[])/g, isRandom),
    matching(
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2|hooks\.zapier\.com\/hooks\/catch|\/bot\/v2\/hook)\/(?<secret>[\w/@-]{14,})/g,
      (secret) => /\d/.test(secret),
    ),
    matching(/api\.telegram\.org\/bot(?<secret>\d{6,12}:[\w-]{30,})/g),
    matching(
      /[?&](?:key|sig|signature|code|appid|hmac|X-(?:Amz|Goog)-Signature)=(?<secret>[\w%+/=-]{20,})/gi,
      looksRandom,
    ),
  ],
};

const ARGUMENT =
  /["']?(?<secret>(?<=')[^'\n]{3,200}(?=')|(?<=")[^"\n]{3,200}(?=")|[^\s"'`\\-][^\s"'`\\]{2,})/;
const SAME_COMMAND = String.raw`(?:(?!&&| \| |; )[^\n]|(?<=\\)\n){0,300}?`;

/** Programs, and the option after which each takes a password. */
const PASSWORD_OPTIONS: readonly (readonly [RegExp, RegExp])[] = [
  [/mysql\w{0,6}|mariadb(?:-\w{1,8})?|7za?/, /-p/],
  [
    /(?:docker|podman|registry|az|oc|cf) login|twine upload|mongo(?:sh|dump|restore|export|import)?/,
    /-p[ =]/,
  ],
  [/sshpass/, /-p ?/],
  [/(?:redis|valkey)-cli/, /-a /],
  [/sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool/, /-P /],
  [/ldap[a-z]{3,6}|add-generic-password/, /-w /],
  [/openssl enc/, /-k /],
  [/openssl/, /-pass(?:in|out|word)? pass:/],
  [/ssh-keygen/, /-[NP] /],
  [/htpasswd/, /-(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|[^\Wn]{1,5} \S{1,200}) \S{1,100} /],
];

const optionOf = (program: RegExp, option: RegExp): RegExp =>
  new RegExp(String.raw`\b(?:${program.source})(?= )${SAME_COMMAND}\s(?:${option.source})`);

const USER_OPTION = optionOf(/curl|https?|smbclient/, /(?:-[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?/);

const ON_COMMAND_LINES: SecretRules = {
  hints: [/\s-(?:[pPawkNuU]|-user|-proxy|-auth)/],
  finders: [
    matching(joined('g', anyPattern(PASSWORD_OPTIONS.map((row) => optionOf(...row))), ARGUMENT), isLiteral),
    matching(joined('g', USER_OPTION, /[^\s:%"'/]{0,100}[:%](?<secret>[^\s"'`]{3,})/), isLiteral),
    // Some services take the key as the user's name, with no password.
    matching(joined('g', USER_OPTION, /(?<secret>[\w-]{16,200})(?=:)/), isRandom),
    matching(joined('g', /\s-[pPk] /, ARGUMENT), (secret) => !/\s/.test(secret) && isUnmistakable(secret)),
  ],
};

/** A name tells of a secret when it ends in one of these: `DB_PASSWORD`, `apiKey`, but not `max_tokens`. */
const SECRET_NAME =
  /pass(?:word|wd|phrase)|[_.;-]p(?:ass|wd?)|secret|token|credentials?|_auth|(?:api|access|account|secret|private|signing|encryption|master|license|auth|app|service|role|client)[_-]?key(?:_base)?/;
const ASSIGNMENT = /(?:\\?["'])?\]?[ \t]{0,20}(?::=|=>|=|:)[ \t]{0,20}/;
const QUOTED_VALUE = /\\?["'`](?<secret>[^"'`\\\n]{4,2000})(?=\\?["'`]|\\|$)/;
const VALUE_WITH_QUOTES =
  /(?<quote>["'])(?<secret>(?:(?!\k<quote>)[^\s\\]|\\["'](?=\w)){4,200})(?=\k<quote>)/;
/** A password may hold `&`, `;` and `,`. They end it only where the next setting begins. */
const BARE_VALUE =
  /(?<secret>(?![:=,;&])(?:(?![\s"'`\\,;&])[!-~]|[,;&](?=[\w!@#$%^*(+/-])(?![A-Za-z_.-]{1,30}\d?(?: [A-Za-z]{1,12})?[=:])){4,2000})/;
const IS_PASSWORD = /^[_.;-]?p(?:ass|w)/i;
const UPPER_CASE_SETTING = /^[A-Z_]+=\S/;

/** A password may be all digits. After any other name, a number is a limit. */
const isValue = (secret: string, match: string): boolean =>
  isLiteral(secret) && (!isQuantity(secret) || (IS_PASSWORD.test(match) && /^\d+$/.test(secret)));

/** In `TOKEN=abc` any value is one. After a name in code, a bare word is a variable or a type. */
function isBareValue(secret: string, match: string): boolean {
  if (!isValue(secret, match)) return false;
  if (/^[\w.]+[([]|^(?:process\.env|os\.environ|import\.meta)/.test(secret))
    return !looksLikeCode(secret) && looksRandom(secret);
  if (UPPER_CASE_SETTING.test(match)) return true;
  if (/^pass\w+(?:=|: )[a-z]{8,}$/.test(match)) return !/pass|pwd|hash|undefined/.test(secret);
  return secret.length >= 6 && !looksLikeCode(secret);
}

/** A phrase after `token:` is a message about one, but a password may have spaces. */
const isQuotedValue = (secret: string, match: string): boolean =>
  isValue(secret, match) &&
  !secret.includes('${') &&
  !/^[A-Z]+(?:_[A-Z]+)+$|^[a-z]+(?:\.[a-z]+)+\.\d+$/.test(secret) &&
  (!/\s/.test(secret) || (/^pass/i.test(match) && !/pass/i.test(secret)));

const ASSIGNED: SecretRules = {
  hints: [new RegExp(String.raw`[:=](?<=(?:${SECRET_NAME.source})[\\"'\] \t]{0,23}.)`, 'i')],
  finders: [
    matching(joined('gi', SECRET_NAME, ASSIGNMENT, VALUE_WITH_QUOTES), isQuotedValue),
    matching(joined('gi', SECRET_NAME, ASSIGNMENT, QUOTED_VALUE), isQuotedValue),
    matching(joined('gi', SECRET_NAME, ASSIGNMENT, BARE_VALUE), isBareValue),
  ],
};

const IN_STATEMENTS: SecretRules = {
  hints: [
    /[:=,](?<=(?:authorization|cookie)[\\"'\] ]{0,6}.)/i,
    /ORD '|BY '|-stdin|th-token|do -S|chpass|ets? [psc]|nv add/,
  ],
  finders: [
    matching(
      /authorization\\?["']?\]? {0,3}[:=,] {0,3}\\?["']?(?:bearer|basic|token|bot|apikey) (?<secret>[\w.~+/=-]{6,})/gi,
      (secret) => isLiteral(secret) && !/^[A-Z_]+$/.test(secret),
    ),
    matching(/\bcookie: (?<secret>[\w.-]{1,60}=[^\n"'‹]{12,})/gi),
    matching(/(?:PASSWORD|IDENTIFIED (?:WITH \w{1,40} )?BY) '(?<secret>[^'\n]{3,200})(?=')/g, isLiteral),
    matching(
      /(?:echo|printf) (?:-n |["']%s["'] )?["']?(?:\w{1,30}:)?(?<secret>[^\s"'|]{6,300})(?=["']? ?\| ?[^\n|]{0,100}(?:--password-stdin|--with-token|sudo -S|chpasswd|secrets? (?:put|set|create)|env add \w{0,40}(?:KEY|TOKEN|SECRET|PASSWORD)))/g,
      isLiteral,
    ),
  ],
};

/** The name may also come last: `use … as the API key`. */
const NAMED_AFTERWARDS: SecretRules = {
  hints: [/ (?:is|as) (?<=[\w+/=-]{12}["'`]? .. )/],
  finders: [
    matching(
      /(?<![\w+/=-])(?<secret>[\w+/=-]{12,200})(?=["'`]? (?:is|as) (?:\w{1,20} ){0,3}(?:password|secret|token|api key)\b)/gi,
      isUnmistakable,
    ),
  ],
};

/** The most exact come first. */
export const SECRET_RULES: readonly SecretRules[] = [
  { hints: PROVIDER_HINTS, finders: [matching(PROVIDER_TOKEN)] },
  IN_ADDRESSES,
  ON_COMMAND_LINES,
  ASSIGNED,
  IN_STATEMENTS,
  { hints: [/./], finders: [secretsNearNames] },
  NAMED_AFTERWARDS,
];
