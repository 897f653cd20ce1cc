/**
 * How toolchains, shells and platforms say that the surroundings are at fault, not the code.
 * The patterns meet the output in lower case. The first cause that matches wins.
 */
export const ENVIRONMENT_ERRORS = {
  'missing-tool': [
    /no such tool|unknown (?:skill|tool|slash command)|(?:agent type|tool|skill) \S{1,80} (?:not found|is not available)/,
    /cannot be used with skill tool|disable-model-invocation|no lsp server|(?:mcp )?server \S{1,80} (?:not found|is not connected)/,
  ],
  blocked: [
    /pretooluse|blocked by (?:a |the )?(?:hook|policy|guard)|hook (?:blocked|denied)|^blocked(?:: | by )/,
    /policy (?:prohibits|forbids|does not allow)|denied by your|remote rejected|push declined|repository rule violations|forbids access/,
    /permission to use .{0,300}denied|requested permissions? to|requires? approval|was blocked\b/,
  ],
  sandbox: [
    /operation not permitted|\beperm\b|read-only file ?system|\berofs\b|sandbox(?:-exec|_apply)?: |sandbox (?:violation|restriction|denied)/,
    /\bbwrap: |seccomp|blocked by (?:network )?(?:allowlist|sandbox)|outside (?:of )?(?:the )?allowed (?:working )?(?:director|roots)/,
    /vorgang nicht zulässig|die operation ist nicht erlaubt|명령을 허용하지 않음|許可されていない操作|不允许的操作/,
  ],
  'missing-program': [
    /command not found|^\S{0,60}sh: (?:(?:line )?\d+: )?\S{1,200}: not found|fish: unknown command|^\S{1,40} not found$/,
    /is not recognized as (?:an internal|the name|a name)|commandnotfoundexception|executable (?:file )?not found/,
    /^env: .{1,60}no such file|bad interpreter|spawn(?:sync)? \S{1,200} enoent|posix_spawn|failed to spawn|cannot run program/,
    /could not determine executable to run|command ["'`]\S{1,60} not found|not found in (?:your |the )?[$%]?path|which: no \S/,
    /(?:is|are) not installed|isn't installed|no version is set for|no preset version installed|python was not found/,
    /unable to locate a java runtime|java_home (?:is not|is set to an invalid)|xcrun: error|xcode-select: |requires xcode/,
    /executable doesn't exist|could not find (?:chrome|chromium|a? ?browser)|browser.{0,40}(?:is not found|not installed)|chromedriver.{0,40}path/,
    /linker \S{1,30} not found|no cmake_\w{1,10}_compiler|no acceptable c compiler|sdk (?:location )?not found|no \w{1,12} sdk found|no \.net sdks/,
    /missing script|script not found|couldn't find a script|no rule to make target|no (?:such )?task\b(?! found with id).{0,60}found|task \S{1,60} (?:not found|does not exist|could not be found)/,
    /err_pnpm_(?:no_script|recursive_exec_first_fail|recursive_run_no_script)|justfile does not contain|don't know how to build task|no such (?:sub)?command/,
    /befehl nicht gefunden|kommando nicht gefunden|ist entweder falsch geschrieben|wurde nicht als name eines cmdlet/,
    /명령(?:어)?[을를] 찾을 수 없|내부 또는 외부 명령|cmdlet, 함수|コマンドが見つかりません|内部コマンドまたは外部コマンド|コマンドレット、関数/,
    /未找到命令|找不到命令|命令找不到|不是[内內]部或外部命令|识别为 cmdlet|commande introuvable|orden no encontrada|команда не найдена/,
  ],
  'missing-module': [
    /no module named '?[\w-]{1,60}'?\s?$|(?<!ts\d{4}: )cannot find (?:module|package) ['"](?![.~#/]|@\/|[a-z]:|src\/)/,
    /node_modules (?:missing|not found)|did you (?:mean|forget) to install|(?:please|you need to|try) (?:run(?:ning)? )?.?(?:pip3?|npm|pnpm|yarn|bundle|brew|apt(?:-get)?|gem) install/,
    /no required module provides|missing go\.sum entry|updates to go\.mod needed|inconsistent vendoring|no matching package named|can't find crate for .(?:std|core)/,
    /cannot load such file|could not find (?:gem|\S{1,60} in (?:locally installed|any of the sources))|gemnotfound|vendor\/autoload\.php|requires? (?:the )?ext-\w/,
    /could not resolve (?:all )?(?:dependenc|files|artifacts)|could not find artifact|unable to find package|project\.assets\.json.{0,20}not found|error nu110\d/,
    /no such module '|sandbox is not in sync with the podfile|unchecked dependencies|mix deps\.get|version solving failed|couldn't resolve the package/,
    /error while loading shared libraries|library not loaded|cannot open shared object|dll load failed|cannot find -l\w|library not found for -l|pkg-config search path/,
    /no matching distribution|could not find a version that satisfies|no solution found when resolving|unable to locate package|no available formula|no match for argument/,
    /code (?:e404|etarget|eresolve)|no matching version found|err_pnpm_(?:outdated_lockfile|fetch)|lockfile (?:had changes|needs to be updated)|there is no package called|can't locate \S{1,80} in @inc/,
    /requires the \S{1,40} (?:library|package)|not found in your environment|unable to find image|manifest (?:for \S{1,200} not found|unknown)|imagepullbackoff/,
  ],
  platform: [
    /(?:illegal|invalid) option --|sed: \d+: "|sed: -i may not|illegal time format|(?:declare|local): -a: invalid option|bad substitution/,
    /exec format error|bad cpu type|cannot execute binary|incompatible architecture|unsupported (?:platform|architecture|engine)|ebad(?:platform|engine)|no matching manifest for/,
    /externally.managed.environment|node_module_version|glibc_[\d.]{1,8}' not found|unsupportedclassversion|unsupported class file|invalid (?:source|target) release|netsdk1045/,
    /requires (?:go|rustc|python|node(?:\.js)?|ruby|php|elixir)(?: version)? ?[>=~^v\d]|requires a different python|version \S{1,20} is not supported|your ruby version is|engine "node" is incompatible|does not match go tool version|node\.js version .{0,40}is required/,
    /not a tty|not a terminal|\/dev\/tty|inappropriate ioctl|raw mode is not supported|terminal is required|non-?interactive (?:mode|environment|terminal)|requires? (?:an? )?(?:interactive|tty)|cannot open display|missing x server/,
    /running scripts is disabled|c:\/program files\/git\/\w{1,12}'|is not a valid statement separator|\$'\\r'|'(?:charmap|cp\d{3,4}|gbk)' codec can't|filename too long|only (?:supported|available|works) on (?:macos|linux|windows)|has not been booted with systemd/,
    /unable to find a (?:destination|device) matching|no (?:connected |supported )?devices(?:\/emulators)? (?:found|connected)|no nvidia driver|not compiled with cuda/,
  ],
  'unknown-subcommand': [
    /(?:unrecognized|unknown|invalid) (?:sub)?command|is not a \w{1,20} command|unexpected argument \S{1,60} found|invalid choice: |command "\S{1,60}" is not defined/,
  ],
  port: [
    /eaddrinuse|address already in use|port (?:\d{1,5} )?(?:is |was )?already (?:in use|allocated)|only one usage of each socket|is already used, make sure|ports are not available/,
    /adresse wird bereits verwendet|주소가 이미 사용|アドレスは既に使用|地址已[在被]使用|端口.{0,10}占用/,
  ],
  lock: [
    /\.lock'?: file exists|another git process|could not (?:get|acquire) (?:the )?lock|unable to acquire (?:the )?(?:\w{1,20} ){0,3}lock|acquiring the state lock|cannot lock ref/,
    /database is locked|\bebusy\b|resource busy|text file busy|being used by another process|file is locked|parallel golangci-lint|browser is already (?:in use|running)|name \S{1,80} is already in use/,
  ],
  service: [
    /cannot connect to the docker daemon|docker daemon (?:is not )?running|docker\.sock: connect|error during connect|no such (?:container|service)|(?:container|service) \S{1,80} is not running|valid docker environment/,
    /econnrefused|connection refused|err_connection_refused|actively refused|(?:could not|couldn't|can't|cannot|unable to|failed to) (?:connect to|reach database)|connection to (?:the )?server .{0,120}(?:failed|refused)/,
    /(?:database|role) "\S{1,60}" does not exist|unknown database|serverselectionerror|no server running|extension is not connected|^(?:error: )?not connected|connection closed|(?:browser|page|target) (?:has been )?closed/,
    /verbindungsaufbau abgelehnt|연결이 거부|接続を拒否|拒绝连接|连接被拒绝/,
  ],
  resources: [
    /no space left|\benospc\b|disk quota|out of memory|cannot allocate memory|oomkilled|too many open files|\bemfile\b|argument list too long|^killed\b/,
    /rate.?limit (?:exceeded|reached)|too many requests|limit (?:reached|exceeded)|quota (?:exceeded|exhausted)|resource_exhausted|insufficient (?:credits|quota)/,
  ],
  authentication: [
    /authentication (?:failed|required|error)|not (?:logged in|authenticated|authorized)|\bunauthori[sz]ed\b|bad credentials|permission denied \(publickey|host key verification failed/,
    /(?:http|status(?: code)?|error|code):? ?e?40[13]\b|403 forbidden|could not read (?:username|password)|(?:auth|sso|az|npm|docker|vercel|wrangler|firebase) login|eneedauth|\beotp\b/,
    /(?:token|credentials?|session) (?:has |have |is |are )?(?:expired|invalid)|expiredtoken|invalid (?:api.?key|token|credentials)|unable to locate credentials|default credentials|no credentials|accessdenied/,
    /access denied for user|required scopes|needs the \S{1,30} scope|resource not accessible by|must be logged in|a password is required|gpg failed to sign|signing failed|couldn't sign|failed to write commit object|no signing certificate|pull access denied/,
  ],
  permission: [
    /permission ?denied|not have (?:permission|access)|\beacces\b|access (?:is |to the path .{0,200})?denied|permissionerror: |unauthorizedaccess|must be (?:run as )?root|are you root|requires? (?:root|superuser|elevation|administrator)|dubious ownership|insufficient privilege/,
    /keine berechtigung|zugriff verweigert|허가 거부|권한이 없|액세스가 거부|許可がありません|アクセスが拒否|权限不够|拒绝访问|permission non accordée|permiso denegado/,
  ],
  network: [
    /could not resolve (?:host|proxy)|\benotfound\b|eai_again|getaddrinfo|name or service not known|failure in name resolution|nodename nor servname|no such host|err_name_not_resolved/,
    /network is unreachable|no route to host|\be(?:timedout|connreset|hostunreach|netunreach)\b|(?:connection|operation|read|handshake) time(?:d )?out|i\/o timeout|connection reset|socket hang up|net::err_/,
    /certificate.verify.failed|self.signed certificate|unable to get local issuer|x509: |ssl(?:error|_error| certificate problem)|tls: failed|proxyerror|tunnel (?:connection )?failed|^curl: \(\d/,
    /unable to (?:access 'http|fetch)|could not read from remote|error connecting to|fetch failed|failed to (?:fetch|download)|(?:http|status(?: code)?):? ?(?:404|429|5\d\d)\b|bad gateway|service unavailable|repository not found|could not resolve to a/,
  ],
  timeout: [
    /command timed out|(?:request|tool|search) timed out|timeout of \d+ ?ms exceeded|context deadline exceeded/,
  ],
  configuration: [
    /(?:environment variable|env var)s?\b.{0,60}(?:not set|not found|missing|required|must be set|not defined)|missing (?:required )?(?:env|api.?key)|(?:_key|_token|_url|_home|_secret)\W{0,2} (?:is )?(?:not set|required|must be set)|unbound variable/,
    /no configuration file|(?:could not|couldn't|can't|cannot) find (?:an? )?(?:\S{1,40} )?config|config files? .{0,100}not trusted|\.envrc is blocked|you must specify a (?:project|region)|no (?:virtual environment|project) found|please tell me who you are|current-context is not set|terraform init/,
    /is configured to use|needs to be configured|required variable|missing \w{2,30}_(?:url|key|token|host)\b|cannot be (?:launched|run|started) (?:inside|from|as)/,
  ],
  repository: [
    /not a git repository|already (?:used by worktree|checked out at)|has no upstream branch|no upstream configured|not under version control|no tracking information|does not appear to be a git|no such remote|couldn't find remote ref|no git remotes/,
    /unknown revision or path|invalid (?:reference|object name)|bad revision|not a valid (?:object name|ref)|protected branch|must be run in a work tree/,
  ],
  'missing-path': [
    /no such file or directory|\benoent\b|(?:file|path|directory|folder)(?: \S{1,200})? (?:does not|doesn't) exist|(?:file|directory|path) not found|not a directory|filenotfound/,
    /cannot find (?:the )?(?:path|file)|can't (?:open file|cd to|read)|could not open input file|pathspec .{1,300}did not match|no matches found: (?!-|\S{1,300}\?\w{1,40}=)|no matches for wildcard|cannot find module ['"](?:[/~]|[a-z]:)|module not found "/,
    /could not find .?cargo\.toml|go\.mod file not found|cannot find main module|does not contain main module|no go files in|could not (?:locate gemfile|read package\.json|find a mix\.project)|no (?:pom in this|pubspec\.yaml|package\.json|.?pyproject\.toml|makefile|projects matched)|msb100[39]|does not contain (?:a gradle build|an xcode project)/,
    /datei oder verzeichnis nicht gefunden|kann (?:den angegebenen pfad|die angegebene datei) nicht|그런 파일이나 디렉[터토]리가 없|(?:경로를|파일을) 찾을 수 없|そのようなファイルやディレクトリ|(?:パス|ファイル)が見つかりません/,
    /没有那个文件或目录|沒有此一檔案或目錄|找不到(?:指定的)?(?:路径|文件)|aucun fichier ou dossier|no existe el (?:archivo|fichero)|нет такого файла/,
  ],
  // Last, for the toolchains that no line above knows.
  unavailable: [
    /(?:could not|couldn't|unable to|failed to) (?:find|locate|load|detect|start|launch|initiali[sz]e) (?!(?:the )?(?:symbol|name|element|text|string|test))/,
    /(?:is|are) not (?:available|enabled|configured|running|supported on)|(?:please|must|need to) (?:install|enable|configure|log ?in|sign in)/,
  ],
} satisfies Record<string, readonly RegExp[]>;

export type EnvironmentCause = keyof typeof ENVIRONMENT_ERRORS;

/** Causes that stand even within a test or build report. The others are just as often what a test is about. */
export const CERTAIN_CAUSES: ReadonlySet<string> = new Set<EnvironmentCause>([
  'sandbox',
  'missing-program',
  'missing-module',
  'platform',
  'port',
  'service',
  'configuration',
]);

/** Exit codes mean the same in every language, and `curl -s` says nothing else. */
export function causeOfExit(exit: string, command: string): EnvironmentCause | undefined {
  if (/ (?:12[67]|9009)$/.test(exit)) return 'missing-program';
  if (!/\bcurl /.test(command)) return undefined;
  if (exit.endsWith(' 7')) return 'service';
  return / (?:6|28|35|60)$/.test(exit) ? 'network' : undefined;
}
