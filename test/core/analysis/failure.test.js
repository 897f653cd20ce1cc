import { kindOfTool } from '../../../src/core/agents/claude/tools';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../src/core/analysis/failures/failure';

const call = (target, output, status = 'failed', tool = 'Bash') => ({
  kind: kindOfTool(tool, false),
  tool,
  target,
  input: '',
  status,
  output,
});

const ENVIRONMENT = {
  'missing-program': [
    'zsh: command not found: poetry',
    'sh: 1: vite: not found',
    'fish: Unknown command: fd',
    "'make' is not recognized as an internal or external command,",
    "jq : The term 'jq' is not recognized as the name of a cmdlet, function, script file, or operable program.",
    'env: node: No such file or directory',
    'exec: "gcc": executable file not found in $PATH',
    'npm error Missing script: "lint"',
    'The operation couldn’t be completed. Unable to locate a Java Runtime.',
    'error: linker `cc` not found',
    '** (Mix) The task "ecto.seed" could not be found',
    "browserType.launch: Executable doesn't exist at ~/.cache/ms-playwright/chromium/chrome",
    'bash: cargo: Befehl nicht gefunden.',
    'bash: uv: 명령어를 찾을 수 없음',
    'bash: deno: コマンドが見つかりません',
    "'python3' 不是内部或外部命令，也不是可运行的程序",
    'Exit code 127\nsomething in a tongue that no catalogue has',
  ],
  'missing-module': [
    "ModuleNotFoundError: No module named 'httpx'",
    "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /srv/app/index.js",
    'main.go:4:2: no required module provides package example.com/log; to add it:',
    'cannot load such file -- nokogiri (LoadError)',
    "> Could not resolve all files for configuration ':app:runtimeClasspath'.",
    "error NETSDK1004: Assets file 'obj/project.assets.json' not found.",
    './server: error while loading shared libraries: libssl.so.3: cannot open shared object file',
  ],
  platform: [
    'grep: invalid option -- P',
    'sed: 1: "notes.txt": extra characters at the end of n command',
    'error: externally-managed-environment',
    'the input device is not a TTY',
    "The token '&&' is not a valid statement separator in this version.",
    "UnicodeEncodeError: 'cp949' codec can't encode character",
    'exec /app/run: exec format error',
  ],
  sandbox: ['mkdir: /opt/cache: Operation not permitted', "touch: cannot touch 'a': Read-only file system"],
  port: [
    'Error: listen EADDRINUSE: address already in use :::8080',
    'Bind for 0.0.0.0:5432 failed: port is already allocated',
  ],
  lock: ['E: Could not get lock /var/lib/dpkg/lock-frontend', 'Error: database is locked'],
  service: [
    'Cannot connect to the Docker daemon at unix:///var/run/docker.sock.',
    'The connection to the server localhost:8080 was refused - did you specify the right host or port?',
    "Error: P1001: Can't reach database server at `localhost:5432`",
  ],
  resources: ['write /tmp/x: no space left on device', 'API rate limit exceeded for user ID 7.'],
  authentication: [
    'git@example.com: Permission denied (publickey).',
    'To get started with GitHub CLI, please run:  gh auth login',
    'Unable to locate credentials. You can configure credentials by running "aws configure".',
  ],
  permission: ['bash: ./deploy.sh: Permission denied', 'Zugriff verweigert'],
  network: [
    'curl: (6) Could not resolve host: api.example.com',
    'x509: certificate signed by unknown authority',
  ],
  timeout: ['Command timed out after 2m 0s'],
  configuration: ['Error: Environment variable not found: DATABASE_URL.'],
  repository: ['fatal: not a git repository (or any of the parent directories): .git'],
  'missing-path': [
    "ls: cannot access 'docs/api': No such file or directory",
    'error: could not find `Cargo.toml` in `/srv` or any parent directory',
    "Set-Location: Cannot find path 'C:\\work\\web' because it does not exist.",
    'MSBUILD : error MSB1003: Specify a project or solution file.',
    'cat: a.txt: そのようなファイルやディレクトリはありません',
    'cd: web: 没有那个文件或目录',
  ],
};

const CODE_FAULTS = [
  [
    'npm test',
    "FAIL src/load.test.js\n  ● reads the file\n    ENOENT: no such file or directory, open 'a.json'",
  ],
  ['pytest', 'FAILED tests/test_api.py::test_login - assert 401 Unauthorized\n1 failed, 12 passed in 0.4s'],
  ['go test ./...', '--- FAIL: TestOpen (0.00s)\n    open_test.go:9: permission denied'],
  [
    'npx tsc',
    "src/a.ts(1,20): error TS2307: Cannot find module './b' or its corresponding type declarations.",
  ],
  ['cargo build', 'error[E0432]: unresolved import `crate::store`'],
  ['mvn verify', 'Tests run: 8, Failures: 1, Errors: 0\nFileNotFoundException: fixture.xml'],
  ['git merge topic', 'CONFLICT (content): Merge conflict in a.c'],
  ['grep -r legacy src', 'Exit code 1'],
  ['which podman', 'Exit code 1\npodman not found'],
];

describe('failureOf', () => {
  const rows = Object.entries(ENVIRONMENT).flatMap(([cause, outputs]) =>
    outputs.map((output) => [cause, output]),
  );
  it.each(rows)('blames the environment (%s) for %j', (cause, output) => {
    expect(failureOf(call('./task', output))).toMatchObject({ blame: 'environment', cause });
  });

  it.each(CODE_FAULTS)('takes what %s reports for news, not for a failure', (command, output) => {
    expect(failureOf(call(command, output))).toBeUndefined();
  });

  it('sees a missing service even inside a test report', () => {
    const output = 'FAIL db.test.js\nError: connect ECONNREFUSED 127.0.0.1:5432\n3 failed';
    expect(failureOf(call('npm test', output))).toMatchObject({ cause: 'service' });
  });

  it('sees a failure whose exit code a pipe hid', () => {
    const hidden = call('just lint 2>&1 | tail -5', 'bash: line 1: just: command not found', 'ok');
    expect(failureOf(hidden)).toMatchObject({ cause: 'missing-program' });
  });

  it('does not take an error in a log for a failure of the command that shows it', () => {
    expect(failureOf(call('cat server.log | tail', 'error: connection refused', 'ok'))).toBeUndefined();
  });

  it('blames the call for an edit that did not match, whatever the file says', () => {
    const output = "String to replace not found in file.\nString: throw new Error('permission denied')";
    expect(failureOf(call('a.js', output, 'failed', 'Edit'))).toMatchObject({
      blame: 'call',
      cause: 'edit-mismatch',
    });
  });

  it.each(['declined', 'cancelled', 'unknown'])('finds no failure in a call that is %s', (status) => {
    expect(failureOf(call('ls', 'command not found', status))).toBeUndefined();
  });

  it.each(['a', 'error ', '"', '|', '<<a ', '/'])('copes with a megabyte of %j', (piece) => {
    const flood = piece.repeat(1_000_000 / piece.length);
    expect(failureOf(call(flood, flood))?.blame).not.toBe('environment');
  });
});
