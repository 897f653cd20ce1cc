import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { excerpt } from '../../../src/core/session/excerpts';
import { createMasker, MASK } from '../../../src/core/text/mask';

const masker = (patterns = []) => createMasker({ patterns, home: '/data/people/dev' });
const mask = (text) => masker().mask(text);

// Secrets are put together here, so that no scanner takes this file for a leak.
const BODY = 'Zq7Xw2Zq7Xw2Zq7Xw2Zq7Xw2Zq7Xw2Zq7Xw2';
const KEY_LINES = `${BODY}${BODY}\n`.repeat(30);
const keyMarker = (side) => `-----${side} RSA PRIVATE KEY-----`;
const PREFIXES =
  'sk-ant-api03- sk-proj- sk- sk_live_ ghp_ github_pat_ glpat- xoxb- AIza npm_ hf_ ya29. pypi-AgE ' +
  'gloas- pul- rk_prod_ shppa_ rubygems_ HRKU- PMAK- sq0atp- sha256~ pscale_pw_ hvb. glc_ AQVN GR1348941';
const TOKENS = [
  ...PREFIXES.split(' ').map((prefix) => prefix + BODY),
  `AKIA${BODY.slice(0, 16).toUpperCase()}`,
  `eyJ${BODY}.eyJ${BODY}.${BODY}`,
  `SG.${BODY}.${BODY}`,
];
const SETTINGS = [
  'postgres://app:§@db/app',
  'redis://:§@cache',
  'git clone https://§@host/app.git',
  'Authorization: Bearer §',
  '"authorization": "Basic §"',
  'curl -u dev:§ host',
  'mysql -u root -p§ app',
  'tool --token § run',
  'export DB_PASSWORD=§',
  'AWS_SECRET_ACCESS_KEY = §',
  'STRIPE_KEY=§',
  'TOKEN_FOR_CI=§',
  '{"apiKey": "§"}',
  '{\\"client_secret\\":\\"§\\"}',
  'x-api-key: §',
  'secret: {token: § }',
  'https://host/a?access_token=§&b=1',
  'https://host/a?sig=§',
  'https://hooks.slack.com/services/§',
  'Server=db;Pwd=§;',
  'Password=§;User Id=app',
  'app:§@tcp(db:3306)/app',
  'const apiKey: string = "§";',
  "process.env.JWT_SECRET || '§'",
  'os.getenv("API_KEY", "§")',
  "define('DB_PASSWORD', '§');",
  'client.setApiKey("§")',
  'auth=("dev", "§")',
  '- name: DB_PASSWORD\n  value: "§"',
  'variable "db_password" {\n  type = string\n  default = "§"\n}',
  'password: >-\n  §',
  '<password>§</password>',
  '<add key="ApiKey" value="§" />',
  '<key>API_KEY</key>\n<string>§</string>',
  'ENV API_TOKEN §',
  'SESSION_KEY=§',
  'val token: String? = "§"',
  'jwt.sign(payload, "§")',
  'machine host login dev password §',
  'MAILGUN_KEY: §',
  'weatherKey = "§"',
  '**Password:** §',
  '| API key | `§` |',
  'The token for the staging server is §.',
  'Here is the key:\n\n```\n§\n```',
  'Use § as the API key',
  'Das Passwort lautet §',
  'le mot de passe est §',
  'пароль от базы: §',
  '비밀번호는 §입니다',
  'APIキーは§です',
  '密码：§',
  'curl https://host \\\n  -u dev:§',
  'curl -u §: https://host',
  'cli --access-token §',
  'docker login -u dev -p § host',
  'echo § | docker login --password-stdin',
  "sshpass -p '§' ssh -p 2222 dev@host",
  'htpasswd -bc .htpasswd admin §',
  'htpasswd -nbB admin §',
  'redis-cli -a § ping',
  'mariadb -u root -p§ app',
  'sqlcmd -U sa -P §',
  'gh secret set DEPLOY_TOKEN --body "§"',
  'aws configure set aws_secret_access_key §',
  "CREATE USER app WITH PASSWORD '§';",
  "create user app identified by '§';",
];

describe('masking', () => {
  it.each(TOKENS)('hides the token %s', (token) => {
    expect(mask(`키는${token} 입니다`)).toBe(`키는${MASK} 입니다`);
  });

  it.each(SETTINGS)('hides the value in %s', (setting) => {
    expect(mask(setting.replace('§', BODY))).toBe(setting.replace('§', MASK));
  });

  it.each([
    ['PASSWORD=letmein', 'letmein'],
    ['password: hunter22', 'hunter22'],
    ['"password": "correct horse battery"', 'correct horse battery'],
    ['https://dev:p@ss1@host/', 'p@ss1'],
    [`DB_PASSWORD="it's-mine"`, "it's-mine"],
    ['postgres://app:ab/cd@db/app', 'ab/cd'],
    ['DB_PASSWORD=482913', '482913'],
    ['my password is Autumn2031!', 'Autumn2031!'],
    ...['/', 'Xk3&', 'X3k;', 'ab(', '$K'].map((start) => [`DB_PASSWORD=${start}${BODY}`, start + BODY]),
    [`the API key for staging is ${'9f3e'.repeat(8)}`, '9f3e'.repeat(8)],
  ])('hides the plain password in %s', (text, secret) => {
    expect(mask(text)).toBe(text.replace(secret, MASK));
  });

  it.each([
    `${keyMarker('BEGIN')}\n${KEY_LINES}${keyMarker('END')}`,
    `${keyMarker('BEGIN')}\\n${BODY}\\n${keyMarker('END')}`,
    `${keyMarker('BEGIN')}\n${KEY_LINES.trim()}`,
    `${KEY_LINES}${keyMarker('END')}`,
  ])('hides a private key, whole or cut short (%#)', (key) => {
    expect(mask(`see: ${key} ok`)).toBe(`see: ${MASK} ok`);
  });

  it.each([
    'commit 3f786850e387550fdab836ed7e6dc881de23001b',
    'id 123e4567-e89b-42d3-a456-426614174000',
    'const token = await fetchToken(user);',
    'const apiKey = process.env.API_KEY;',
    'function sign(privateKey: Uint8Array, password: string)',
    'max_tokens: 409600, if (token === other1)',
    'GITHUB_TOKEN=${{ secrets.GITHUB_TOKEN }} API_KEY=$KEY',
    '--- PASS: TestLogin2 (0.01s)',
    'task-0123456789abcdefghijklmn and risk-assessment-for-the-quarter',
    'http://localhost:3000/@scope/pkg',
    'src/home/index.ts https://example.com/Users/42 /Users/Shared/a',
    'Use /home/dashboard, not /home/feed/latest, and keep GET /Users/42/Documents and /root/child',
    'MAX_TOKEN=4096, token: 150000, TOKEN=128k, "token": "200_000"',
    'Fixed the token refresh in 3f786850e387550fdab836ed7e6dc881de23001b',
    `token_id: ${BODY}, cacheKey = "${BODY}", tokenizer ${BODY}`,
    'key: 123e4567-e89b-42d3-a456-426614174000',
    'The password is hashed with argon2id, and the token is signed by createHmacSha256Signer',
    'TOKEN=/run/secrets/token PRIVATE_KEY=keys/deploy.pem API_KEY=your-key-here',
    'docker run -u 1000:1000 -p 3306:3306 mysql && mkdir -pv out',
    'postgres://app:${DB_PASSWORD}@db/app',
  ])('leaves alone %s', (text) => {
    expect(mask(text)).toBe(text);
  });

  it.each([
    ['cd /Users/kim/Library && ls /home/kim/.ssh', 'cd ~/Library && ls ~/.ssh'],
    ['C:\\Users\\Kim Lee\\app', '~\\app'],
    ['"C:\\\\Users\\\\kim\\\\app"', '"~\\\\app"'],
    ['/mnt/c/Users/kim/app /root/.ssh', '~/app ~/.ssh'],
    ['\\\\wsl$\\Debian\\home\\kim\\app', '~\\app'],
    ['/data/people/dev/app /data/people/devon', '~/app /data/people/devon'],
    ['~/.claude/projects/-Users-kim-app/a.jsonl', '~/.claude/projects/~-app/a.jsonl'],
  ])('shortens the home folder in %s', (text, shortened) => {
    expect(mask(text)).toBe(shortened);
  });

  it('shortens the home folder of a session from another machine, and no other', () => {
    const told = masker();
    told.learnHome('/home/kim/app');
    expect(told.mask('/home/kim/app /home/kim /home/kimchi /home/feed')).toBe(
      '~/app ~ /home/kimchi /home/feed',
    );
  });

  it("applies the user's patterns, counts, and leaves its own marks alone", () => {
    const own = masker(['ACME-\\d+', 'mask', 'z*']);
    expect(own.mask(own.mask('ACME-12 and TOKEN=abcd1234'))).toBe(`${MASK} and TOKEN=${MASK}`);
    expect(own.count).toBe(2);
  });

  // Quadratic matching would take hours on these, and so run into the test's time-out.
  it.each([
    'a',
    'token',
    'token=',
    'token:$',
    'eyJ-',
    'sk-',
    '://a:',
    'curl ',
    ' -p',
    'key ',
    '키',
    'token=a;',
    'echo a',
    '/home/',
    ' ',
    `${keyMarker('BEGIN')}\n`,
    keyMarker('END'),
  ])('gets through a megabyte of %j', (word) => {
    const text = `TOKEN=abcd1234 ${word.repeat(1e6 / word.length)}`;
    expect(mask(text).startsWith(`TOKEN=${MASK}`)).toBe(true);
  });
});

describe('wherever a secret stands in a text', () => {
  const secret = fc.constantFrom(
    ...TOKENS,
    ...SETTINGS.filter((setting) => !setting.includes('\n')).map((setting) => setting.replace('§', BODY)),
    `${keyMarker('BEGIN')}\n${KEY_LINES}${keyMarker('END')}`,
  );
  const filler = fc
    .tuple(fc.constantFrom('word ', 'a line\n', '😀 '), fc.oneof(fc.nat(30), fc.nat(600)))
    .map(([word, count]) => word.repeat(count));
  const text = fc
    .array(fc.tuple(filler, secret, filler), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.flat().join(' '));
  const options = { seed: 20260302, numRuns: 400 };

  it('no piece of it survives a cut', () => {
    const property = fc.property(text, fc.nat(200), fc.nat(200), (source, head, tail) => {
      const kept = excerpt(source, { head, tail, errors: true }, masker());
      expect(kept).not.toMatch(/zq7|xw2/i);
      expect(kept.isWellFormed()).toBe(true);
    });
    fc.assert(property, options);
  });

  it('masking again changes nothing', () => {
    fc.assert(
      fc.property(text, (source) => mask(mask(source)) === mask(source)),
      options,
    );
  });
});

it.each([
  '#define WIFI_PASSWORD "§"',
  'machine example.com login me password §',
  'keytool -storepass §',
  'tool --passphrase §',
  'requirepass §',
  'ConvertTo-SecureString "§" -AsPlainText',
  'openssl pkcs12 -export -passout pass:§',
  'twine upload -u me -p §',
])('masks a password that a person made up in %j', (form) => {
  for (const secret of ['Autumn2031', 'Autumn31!x'])
    expect(mask(form.replace('§', secret))).toBe(form.replace('§', MASK));
});

it("masks a key in Resend's form", () => {
  expect(mask(`try re_${BODY.slice(0, 8)}_${BODY.slice(0, 24)}`)).toBe(`try ${MASK}`);
});

it.each([
  '"jsonwebtoken": "^9.0.2"',
  '"gtoken": ">=7.1.0-beta.2"',
  'the password argon2id hash',
  'password Base64Url',
])('leaves the version or term in %j', (text) => expect(mask(text)).toBe(text));

it.each(['C:/Users', 'c:/Users', '/c/Users', '/mnt/c/Users'])(
  'hides a Windows home with a space, written from %s',
  (start) => {
    const own = createMasker({ patterns: [], home: 'C:\\Users\\Ann Lee' });
    expect(own.mask(`see ${start}/Ann Lee/app`)).toBe('see ~/app');
  },
);
