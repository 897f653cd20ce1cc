import { anyPattern } from './any-pattern';

// The forms in which providers issue tokens. These are secrets wherever they stand.

/** Each is a prefix that ends in `-`, `_`, `.` or `~`, and what follows it. */
const PREFIXED: readonly (readonly [RegExp, RegExp])[] = [
  [/sk-(?:ant|proj|svcacct|admin|or|live|test|lf)-|GOCSPX-/, /[\w-]{16,}/],
  [/gl(?:pat|ptt|rt|dt|cbt|ffct|ft|imt|agent|oas|soat)-/, /[\w-]{16,}(?:\.\w{2,9}){0,2}/],
  [/(?:sk|xai|pplx|tvly|tvly-dev|csk)-/, /[A-Za-z0-9]{20,}/],
  [/(?:p8e|pul|ico|key|fc|API|NRAK|NRII|s-s4t2(?:ud|af))-/, /(?=[A-Za-z]{0,40}\d)[A-Za-z0-9]{26,}/],
  [/[sr]k_(?:live|test|prod)_|sm_[aps]at_/, /\w{10,}/],
  [/(?:gh[pousr]|github_pat)_/, /\w{20,}/],
  [/(?:xox[abeoprs]|xapp|FLWSECK(?:_TEST)?)-/, /[\w-]{10,}/],
  [
    /(?:npm|hf|gsk|r8|whsec|sbp|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|ntn|nfp|sk|api_org|pnu|rdme|rubygems|sq[upa]|CLOJARS|shippo_(?:live|test)|napi|vc[pk])_/,
    /[A-Za-z0-9]{24,}/,
  ],
  [
    /(?:glsa|sgp|tfp|fo1|figd|pcsk|lsv2_(?:pt|sk)|duffel_(?:live|test))_|(?:nvapi|dnkey|fio-u|HRKU|PMAK|tk-us|xkeysib|xsmtpsib|sq0(?:atp|csp)|tskey|CFPAT|pat-(?:na|eu)1|v1\.0|access-(?:sandbox|development|production))-|sha256~/,
    /(?=[\w-]{0,40}\d)[\w-]{32,}|(?<=sq0atp-)[\w-]{22,}/,
  ],
  [
    /(?:sb_secret|sntry[su]|dckr_pat|pscale_(?:tkn|oauth|pw))_|(?:ya29|hv[sb]|dp\.(?:pt|st|ct|sa)|dt0c01)\.|AGE-SECRET-KEY-/,
    /[\w.=+/-]{20,}/,
  ],
  [/(?:glc|ops|fm[12][ar]?)_|bedrock-api-key-/, /[A-Za-z0-9+/]{32,}={0,2}/],
  [/re_/, /(?=\w{0,32}\d)[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\b/],
  [/sl\./, /(?:u\.)?[\w=-]{130,}/],
  [/pypi-/, /AgE[\w-]{20,}/],
  [/SG\./, /[\w-]{16,64}\.[\w-]{16,}/],
  [/[ps]at\./, /[\w-]{22}\.\w{24}\.\w{20}/],
  [/A3-/, /[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}/],
];

/** Each is a part that is quick to look for, and the whole. */
const MARKED: readonly (readonly [RegExp, RegExp])[] = [
  [/A[KSB]IA|ACCA/, /(?:A[KSB]IA|ACCA)[A-Z0-9]{16}\b/], // AWS
  [/ABSK/, /ABSK[A-Za-z0-9+/]{100,}={0,2}/], // Amazon Bedrock
  [/AIza|AQVN/, /(?:AIza|AQVN)[\w-]{30,}/], // Google, Yandex
  [/1\/\/0/, /1\/\/0[\w-]{40,}/], // Google, to refresh with
  [/ATAT|ATBB|GR13/, /(?:ATATT3|ATBB|GR1348941)[\w=-]{20,}/], // Atlassian, Bitbucket, GitLab
  [/LTAI/, /LTAI[A-Za-z0-9]{20}\b/], // Alibaba
  [/AKCp|cmVmd|EZ[AT]K|EAA/, /(?:AKCp|cmVmd|EZ[AT]K|EAA[ACM](?!AA))[A-Za-z0-9]{54,}(?![\w+/])/], // JFrog, EasyPost, Square, Meta
  [/dapi|SK[\da-f]/, /(?:dapi|SK)[\da-f]{32}\b(?:-\d)?/], // Databricks, Twilio
  [/-us\d/, /[\da-f]{32}-us\d{1,2}\b/], // Mailchimp
  [/Q~/, /[\w~.]{3}\dQ~[\w~.-]{31,34}/], // Microsoft Entra
  [/:AA/, /\d{6,12}:AA[\w-]{30,}/], // Telegram
  [/\.atlasv1/, /\w{14}\.atlasv1\.[\w=-]{60,}/], // Terraform
  [/_mmk/, /\w{36}_mmk\b/], // MaxMind
  [/\.(?<=pat\w{14}\.)/, /pat\w{14}\.[\da-f]{64}/], // Airtable
  [/\.[\w-]{6}\.[\w-]{27}/, /[MNO][A-Za-z0-9]{23,27}\.[\w-]{6}\.[\w-]{27,}/], // Discord
  [/eyJ/, /eyJ[\w-]{8,500}\.[\w-]{8,}(?:\.[\w-]*){0,3}|eyJrIjoi[A-Za-z0-9]{60,}={0,2}/], // JWT, Grafana
];

const FORMS = [
  ...PREFIXED.map(([prefix, rest]) => `(?:${prefix.source})(?:${rest.source})`),
  ...MARKED.map(([, whole]) => whole.source),
];

export const PROVIDER_TOKEN = new RegExp(
  String.raw`(?:(?<![A-Za-z0-9])|(?<=\\n))(?:${FORMS.join('|')})`,
  'g',
);

/** Stopping at punctuation and looking back is several times as fast as looking for the prefixes. */
export const PROVIDER_HINTS: readonly RegExp[] = [
  new RegExp(
    String.raw`[-_.~](?=[\w.=+/-]{10})(?<=${anyPattern(PREFIXED.map(([prefix]) => prefix)).source})`,
  ),
  anyPattern(MARKED.map(([mark]) => mark)),
];
