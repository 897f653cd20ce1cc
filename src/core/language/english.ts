import type {
  AgentCues,
  ChoiceCues,
  ChoreCues,
  ConversationCues,
  CorrectionCues,
  DecisionCues,
  LanguagePack,
  StatusCues,
  TitleCues,
  TopicCues,
} from './pack';

const conversation: ConversationCues = {
  approval: `
    yes, y, yeah?, yep, yup, ya, ok, okay, k, kk, sure, alright, all right, agreed?, approved?, correct, exactly,
    lgtm, sgtm, (sounds|looks|seems) (good|great|fine|right|reasonable), makes sense, go ahead, go for it,
    do (it|that|this|so), please do, let'?s (do (it|that|this)|go), good (idea|call|plan), works for me`,
  routine: `
    continue, proceed, resume, go( on)?, carry on, keep going, next( (step|one|task|phase))?, retry, try again,
    commit*, push*, pull, merge, rebase, stage, deploy, ship, (open|create|make|raise|update) (a |the )?(draft )?(pr|pull request),
    (re-?)?run (all )?(the )?(tests?|build|lint*|checks?), git (status|add|diff|log), fix (it|that|this|them|those),
    update (the )?(changelog(.md)?|docs|readme), implement (it|that|this|the plan), start, done, exit, quit, clear`,
  padding: `
    please, pls, plz, thanks?, thank you, thx, ty, hi, hello, hey, great, good, nice, cool, perfect, awesome, excellent,
    fine, work, job, now, then, and, also, so, just, it, this, that, these, those, them, both, files?, current, all, everything, the, a, my, our, your,
    changes?, to, up, with, for, me, again, (can|could|would) (you|we), let'?s, main, master, origin, remote, branch, pr`,
  stopWords: `
    the, and, for, are, but, not, you, your, all, any, can, could, should, would, will, shall, may, might, must, had,
    has, have, was, were, been, being, our, out, its, this, that, these, those, there, here, they, them, their, then,
    than, with, without, from, into, onto, about, over, what, when, where, which, while, who, why, how, also, just,
    only, very, really, still, again, now, yet, too, some, more, most, other, each, both, same, such, one, does, did,
    doing, done, (do|does|did|is|are|was|wo|ca|should|would|could)n'?t?, lets?, please, yes, yeah, okay, thanks?,
    mak(e|es|ing), made, get, got, use[ds]?, using, need*, wants?, like, think, know, see, look*, seems?, try, sure,
    maybe, actually, instead, because, since, before, after, things?, something, everything, way, new, add, good, well,
    right, fine, later, https?, com`,
};

const status: StatusCues = {
  problem: `
    (does ?n[o']?t|do ?n[o']?t|did ?n[o']?t|is ?n[o']?t|are ?n[o']?t|not|wo ?n'?t|never) (even |really |actually |always )?(work|load|render|show|start|build|compil|updat|open|sav|appear|respond|fir|trigger|display)*,
    (is|are|it'?s|seems?|looks?|got|gets|still) (_ )?(broken|failing|wrong|missing|stuck|flaky|slow|empty|blank|cut off),
    fails, failed, crash(es|ed|ing), hangs, freezes, times out, throws, regression, memory leak, stop(s|ped)? working,
    (get|getting|got|see|seeing|have|there'?s|there is|found) (an?|this|the same|another) (_ )?(error|bug|issue|problem|exception),
    nothing happens, no longer works,
    (is|[a-z]*'s) red,
    (not|'?t) seeing, (is|are|get|gets) (_ )?(lost|blocked|ignored|dropped|cancell?ed)`,
  notDone: `
    not (yet )?(done|implemented|finished|tested|wired( up)?|fixed), not yet _, (not|haven'?t|hasn'?t|isn'?t|aren'?t) … yet,
    still (needs?|have|has) to, remains? to be, (leave|left|save|keep) … for (later|tomorrow|another _),
    (do|fix|handle|tackle|revisit|add|address) … later, come back to, in a (follow-?up|later|separate) (pr|session|change),
    out of scope, postpone*, defer(red)?, known (issue|limitation|bug)`,
  resolved: `
    works (now|again|fine|great|perfectly), (it|that|this) (worked|works$), (it'?s|is|are) working( now| again|$),
    now (it )?works, (that|this) (fixed|solved|did) it, (is|are|it'?s|now) (fixed|solved|resolved), ^(fixed|solved)$,
    (error|bug|issue|problem|warning)s? (is|are) gone, (tests?|ci|build) (pass(es)?|(is|are) (passing|green)) now, all green,
    no (more )?(errors?|warnings?|crash*|failures?|issues?|problems?) (any ?more|now|left), no more (errors?|warnings?|crash*|failures?),
    (no longer|not|[a-z]*n'?t) (fail*|crash*|hang*|broken)( any ?more|$)`,
};

const corrections: CorrectionCues = {
  denial: `
    ^(nope|nah|nooo?), ^no!( [a-z]), ^no[,], ^no (no|i|i'?m|we|you|it|it'?s|that|that'?s|this|the|just|don'?t|do|not|use|keep|let'?s|please|wait|but|only), ^(ok|okay|hmm*|wait|oh|uh|well) no, ^wrong, ^not (that|this|quite|really|there|like),
    (that|this|it)('?s| is| was) (not (right|correct|true|it|the _|how|what|going to)|wrong|incorrect), not what (i|we),
    (that|this) isn'?t (right|correct|true|it|what), (the|a) wrong _, i disagree, i don'?t (think|agree), other way a?round,
    (does ?n'?t|does not) exist, no such`,
  persists: `
    still (not|no|the same|broken|there|wrong|here|an?|is|has|have|does|get|gets|see|shows?|says?|fails?|happens?|can'?t|cannot),
    still !(being|running|working)[a-z]*ing, still (does|do|is|are|wo|did)n'?t!( (understand|get)), (is|are|it'?s) still, ^still, same (error|issue|problem|result|thing|failure),
    (did ?n[o']?t|does ?n[o']?t) (help|fix|change anything|solve), (that|it|this) did ?n[o']?t work, no (change|difference|luck|effect),
    nothing (has )?changed, not fixed, (broke|broken|fails?|failing|failed|happen*) again, even worse, (made|makes) it worse,
    now (i'?m|i am|i|it'?s|it|we) (get|gets|getting|says?|saying|fails?|broken|crash*|throws?|can'?t|does ?n'?t), (broken|failing|gone|missing) now,
    (looks?|is|it'?s) (exactly )?the same, (old|previous|earlier) (_ )?was better`,
  undo: `
    ^(please |just |ok |wait )?(stop|cancel|abort|hold on)$, stop [a-z]*ing, ^stop[,.!], (revert*|undo)!( (buttons?|stack|history|support|feature|shortcut|option|action|and redo)|/redo), roll (it |that |this )?back,
    (put|change|bring|switch|set|add) (it|that|them|this) back, back (to (how|what|the way|the (previous|old|original))), ^don'?t (do|touch|change) (that|this|it)`,
  reproach: `
    why (did|do|are|would|have|were) you, why (did|do|are|have|wo)n'?t you, i (already |just )?(told you|said|asked (you|for)), ^(no |sorry |but )?i (meant|mean), i meant (the|that|for),
    i ('?m|was|am) (talking|asking|referring), i'?m (talking|asking|referring), i (did ?n[o']?t|never) (ask|say|want|tell|mean), ^i wanted,
    (^|[a-z] )you (just |also |still )?(forgot|missed|broke|ignored|removed|deleted|misunderstood|skipped|lost|overwrote|made (it|that) up|hallucinat*),
    you (still )?(did|have|do|are|were|should)( not|n'?t), you('?re| are) (wrong|not), you (should have|were supposed), what are you doing, what do you mean, who (told|asked) you,
    we (lost|already (did|discussed)), (has|have|was) already been, wtf, read … again, how many times,
    you only, where did … go, don'?t guess,
    are you sure, you (wrote|said),
    ^again[,:], you'?re [a-z]*ing … again`,
  doubt: `
    (is|was) (that|this|it) (really|actually), really[?], do (we|you) (really|even|actually), (is|are) (it|that|this|these|those|the _( _)?) (really )?(necessary|needed),
    (does|do|did|is|are|was|should|would|wo|ca)n'?t (it|that|this|we|you|the|there|your|every), why (not|are we not|do we need), i thought, i (would have )?expected`,
  dislike: `
    (do ?n[o']?t|did ?n[o']?t) (really )?(like|want|love), too (complex|complicated|verbose|much|many|long|big|small|slow|broad|wide|narrow|vague|risky|generic|heavy|noisy), way too, won'?t (help|work|scale), over-?(engineer|complicat|kill)*,
    (looks?|feels?|seems?|is|it'?s|that'?s) (a (little )?bit |a little |kinda |really |very |so )?(weird|off|odd|ugly|bad|hacky|wrong|confusing|worse|terrible|annoying|unnecessary|redundant),
    not (good|great|ideal|enough|needed|necessary), does ?n[o']?t (make sense|look|sound|feel|match), makes no sense,
    (do ?n[o']?t|can'?t|cannot|not) see(ing)?, better not,
    is just … not, annoying, none of the, (show|appear|display|render|fir|run)* (up )?twice, duplicated, disappeared, (is|are) gone,
    ugh, i see … but not`,
  hesitation: `^(hm|hmm*|um|umm*|uu*m|uh|uhh*|emm*|ugh|wait|but|actually|however|oh no|huh|sorry), ^(yes|yeah|ok|okay|good|fine|looks good) but, though$, unfortunately, supposed to,
    (all|looks) good but, (works?|seems to work) but`,
  negation: `
    not, no, none, nothing, never, [a-z]*n't, (does|do|did|is|are|ca|wo)nt, but, still, missing`,
  symptom: `(it|that|this|_ _) (says|shows), (is|are) (displayed|showing), i get, i see!(,|$), ended up`,
  pointer: `that, this, it, those, these`,
  movingOn: `^(great|perfect|thanks|thank you|nice|awesome|excellent|cool)!( but), (thanks|thank you) for (that|this|the _)$, not (half |too |so )?bad, no (worries|problem), ^(no|nope) (nothing else|that'?s all)$, not a (problem|big deal), ^next!(.js), ^now (a|an|the|add|let'?s), new (feature|task|issue|bug), another (thing|issue|bug|question), unrelated, by the way, btw`,
};

export const decisions: DecisionCues = {
  alternative: `instead, rather, in favou?r of, in place of, as opposed to, prefer*, (go|going|stick|stay) with, (switch|migrate|upgrade|downgrade) (… )?to!( (the )?(main|master|… branch)), not … but (a|an|the|in|as|on), better (not )?to, changed my mind,
    (is|are) (enough|sufficient|overkill), not [a-z]* but,
    _ is fine, ^overkill, lean(ing)?, (better|less _|more _|simpler|cleaner) than`,
  givenUp: `(instead of|rather than|in place of|no longer use|stop using|get rid of|(move|moving) away from|(switch|migrate|change) from|rename|replace|drop|remove|(don'?t|do not|never) use) (using |the |a |an )?_`,
  comeback: `(back|revert|return) to (using |the )?_, (bring back|restore) (the )?_, use _ (again|after all)`,
  means: `
    (^|(we|you|to|and|just|please|should|let'?s|can|could|only|always|then|maybe|also|ok|okay|no|yes|but|so|rather|'?d) )use, (by|via|through) [a-z]*ing, using, via, reuse, based on, (store|save|keep|put|cache|persist|write|place|expose|return|pass|treat|implement|model) … (in|into|as|under|on),
    (call|name) (it|this|the _|them), be (called|named), (live|lives|belongs?|go|goes) (in|under|into), (the|a|an) _ (approach|pattern), retry … (until|with), (set|increase|decrease|reduce|raise|lower|bump|limit|cap|update|pin) (… )?to #*,
    default to, ^(pin|hold|freeze|lock) _`,
  restructuring: `
    renam(e|ing), mov(e|ing) … (to|into|under|out|from|behind), split, extract, inline, replace, swap, convert, (change|turn) … (to|into), invert,
    (merge|combine|fold) … (into!( (main|master|develop))|together), combine, consolidate, unify, centrali[sz]e, decouple, wrap, separate, simplify, make (it|this|that|them|the _( _)?) (an?!( (bit|little))|optional|required|configurable|async|private|public|generic)`,
  removal: `remove*, delete, drop, get rid of, disable, hide, leave out, skip, exclude, deprecate`,
  reference: `
    (same|similar|identical) (way |pattern |approach |_ )?(as|to), (with|from) this example, (just|exactly|something|more|it|this|be) like, like (we do|we did|in the|how|what), like (this|that)$, the way (we|it|that),
    follow(ing)? (the|our|this|that), mirror, modell?ed (on|after), consistent with, copy (what|how|the), as (a|the) (reference|template|base|model|example), referenced, according to`,
  rule: `always!( (seems?|happens?|fails?|gets?)), never!( (mind|[a-z]*ed)), by default, (the|a|as) default, from now on, going forward, in (the )?future, whenever, wherever, every time, convention, as a rule, keep in mind, remember (to|that), must, requirement, single source`,
  limit: `only, for now, keep(ing)?, at (most|least), no more than, without, except, leave (it|that|them), as is, minimal, simple, simpler, each, both, per`,
  prohibition: `
    (^|please |but |and |so |just |no |also |let'?s )(do ?n[o']?t|never) !(mind|forget|worry|know|see|understand|think|get)_, let'?s not, i don'?t think we (need|should), (we|you|i) (do ?n[o']?t|wo ?n'?t) (really )?(need|want|care), no need, avoid,
    (should|must) ?n[o']?t (be )?_, not to _, ^no (new|more|extra) _, not (needed|necessary), no longer need,
    (does ?n'?t|do ?n'?t) (need|have) to, (we|you) can'?t (touch|change|use|break), ^stop [a-z]*ing`,
  behaviour: `
    (it|they|this|that|we) should !(be (good|fine|ok)|work|have been)_, (should|must|needs? to|has to|have to|ought to) (also |only |just |always |probably |still )?(be|have!( been)|show|display|return|use|go|live|run|stay|include|contain|default|support|take|get|allow|come|open|print|appear|call|fail|throw|redirect|work),
    (if|when|once|unless) … (should|then|show|return|skip|fall back|throw), so (that )?(the )?(users?|we|it|they) (can|could|do), make it so, (make sure|ensure) (that|it|the|we|they|all|every|no), allow, let (the )?users?, fall ?back, automatically`,
  proposal: `
    let'?s!( (say|see|get back|go back|check|look|test|debug|start|continue|move on|commit|push|try it|do (it|this|that)|discuss|fix|run)), (we|you) (should!( be (seeing|getting|good|fine))|could!([?]| be able)|might|can just), i would!( (have|not)) _, i'?d (actually |really )?(love|suggest|rather|prefer),
    i (do )?want!( to (know|see|understand|check|test)), we want, (how|what) about, what if (we|you), (can|could|should|shall)(n'?t|'?t)? we!( (get back|go back|commit|push|check|run|test|merge|create a pr)), why (not|don'?t we), maybe (we|just|use|add),
    (would|wouldn'?t|is|isn'?t) (it|that) (not )?(be )?(better|simpler|easier|cleaner|make)*, makes? (more )?sense to, would be (better|great|nice|good|awesome|cleaner), think(ing)? (about|of) [a-z]*ing,
    i (wonder if|suggest|propose), i('?m| am) thinking, (any|there a) ?way (for us to|we can|to), would i be able to, (do you think|maybe) we (could|should|can|might), i think (we|it'?s|it should|the _ should),
    (can|could|should)(n'?t)? (this|it|that) (not )?(just |also )?be!( (related|the|because|why|caused|a problem))`,
  wish: `i need, we need, i'?d like, i would like`,
  request: `
    (^|please |(can|could|would) (you|we) (please |also |maybe |just |actually )?|let'?s |should |also |and |then |just |ok |okay |now |so |but )(add|make|create|implement|build|write|change|update|refactor|introduce|support|show|display|include|put|set|enable|define|generate|limit|store|move|use|keep|remove|replace|rename|split),
    ^(swap|cache|fetch|handle|pass|return|throw|log|wrap|validate|hook|drop|delete|hide|send|save|sort|load|pin|bump|default|treat|call|name)`,
  manner: `
    under, before (you|we|every|each), inside, behind, in (its|their) own, first$, everything in, just (the|a|an|one), one _ per, once and, on (load|save|start*|error|failure|display)`,
  report: `
    ^(i|we|it|that|this|they|there) (just |also |already )?(ran|made|was|were|had|did|got|[a-z]*ed), ^(i'?m|i am|i'?ve|i have|i see|i get|it'?s|it is|there('?s| is| are)|this is|that'?s), seems?, looks like, happens?, says, should be (good|fine|ok|working|seeing|done|fixed)`,
  chore: `
    (temp|temporary|scratch|debug) (files?|logs?), (delete|remove|clean up) … branch(es)?, (don'?t|do not) (change|edit|modify|implement|write) (anything|any code|code)( yet)?, don'?t guess, move on, (add|write) (some |more |unit )?tests( for (this|that|it))?$, (make sure|ensure) … (pass|passes|works?|builds?), (as|open|file|create|log) an? (_ )?(issue|ticket)`,
  reason: `
    because, since!( (yesterday|today|last|then|when|ever|the (last|start|beginning|update|upgrade)|v?#)), so that, given (that|the|we), that way, to (avoid|prevent|reduce), the reason (is|being|why), that'?s why,
    otherwise … (will|won'?t|would*|can'?t|cannot|is ?n[o']?t|might|break*|fail*|lose), as (it|they|that)('s| is| are| would| will| has| have| makes?)!($| now), which (means|makes|is (less|more|much|[a-z]*er)),
    so (users?|the users?|nobody|we (don'?t|never|avoid)|it (does ?n[o']?t|won'?t|can|stays|never))`,
  connective: `since, otherwise, to keep, the reason, as (it|we|they|that), so it`,
  enquiry: `
    ^((ok|okay|so|and|but|also|hmm*|now|then|wait) )?((ok|so|and|but) )?(why!( (not|don'?t we))|what!( (about|if|i|we|do you think about))|what'?s|how!( about)|where|which|who),
    ^(are|were|did|does|have) (we|you|they|it|this|that)!( make sense), can you (see|list|tell), let'?s say, explain, tell me, help me understand, pros and cons, any ideas?, difference between`,
  question: `_[?], ^(is|are|does|did|was|were|do (we|you|i)|have (you|we)|has)`,
  errand: `
    (^|please |(can|could) (you|we) (please |also )?|let'?s |and |then |ok |okay |now )(check|re-?check|look|have a look|take a look|investigate|review|verify|test|run|debug|read|find|list|summari[sz]e|give me|show me|start|restart|commit|push|pull|rebase|check ?out|open),
    (switch|back) to (the )?(main|master|… branch), merge (conflicts?|from|with|main|origin), ^i( just|'?ve| have)? (ran|tried|tested|added|made|changed|merged|renamed|created|did|got|checked),
    (create|open|make) (a|the) (draft )?(pr|pull request),
    don'?t forget to, use the … (skill|agent|mcp|tool),
    use _ to (list|check|find|look|see|run|test|search|get)`,
  cosmetic: `typos?, #px, pixels?, padding, margin*, font size, (a (little )?bit|slightly|a little) (more|less|bigger|smaller|wider|larger|darker|lighter), spacing, whitespace`,
};

const choices: ChoiceCues = {
  offer: `(do you |would you )?(want|like) me to, (shall|should|may|can) (i|we), would you like( to)?, (do you )?want to, if you('?d)? (like|want), (sound|look|seem)s? (good|right|ok|okay)[?], does (this|that) … (work|match|look|sound), make sense[?], agree[?]`,
  whichOne: `which, prefer*, your (call|choice|pick), or …[?], options?, approach(es)?, alternatives?, choose, pick`,
  advice: `i('?d| would)? (recommend|suggest|propose|lean|go with), my (recommendation|suggestion|proposal), recommended, the (best|cleanest|simplest|right) (fix|approach|way|option|solution), the fix (is|would be), we (could|should)`,
  ownChoice: `
    i('?ve| have)? (chose|chosen|decided|opted|went with|settled on), i('?ll| will) go with,
    (i'?ll|i will|i'?m going to|let me|i) (use|used|switch|switched|keep|kept) … (instead of|rather than), (better|simpler|cleaner|cleanest|simplest) (approach|solution) is to`,
  claim: `fixed, resolved, should (now )?(work|be|see|show), now (works?|shows?|uses?|correctly|properly), (try|test|run) (it )?(again|now), done, implemented, updated, added, created, changed, removed, renamed, replaced, bumped, (is|are) (now|built|working), complete, completed, pass(es|ing)?, the (issue|problem|cause) (is|was)`,
  procedure: `
    ready to, (what|how) would you like to (do|proceed), (do|happen) next, next (area|step|topic|phase), more questions, (want|like) to discuss, are we done, move (on|to),
    ^(yes )?(commit|push|force.push|proceed|continue|run|review|wait|done|skip|cancel|start|retry|create (a |the )?pr), should i (wait|commit|push|run|continue|proceed|start), which (issue|todo|task|pr|file)s?, would you like me to (generate|run|start|open), cannot be undone,
    (can|could) you (reproduce|clarify|check|verify|look|share|paste|describe), (what|which) … (do|did) you (mean|see|notice|observe), are you seeing, on your mind, what happen(s|ed) when you, (when|where) does … (happen|occur)`,
  pick: `
    ^[1-9a-e]$, ^[1-9a-e][.):,], ^[1-9b-e] (and|but|because|since|please|pls|is|seems|sounds|looks|does|for|with), ^a (and|but|please|is|seems|sounds|for|because),
    (options?|approach|variant|alternative|solution|plan|number|choice) ([#])?[1-9a-e], (do|with|take|pick|choose|prefer|try|go|allow|implement) ([#])?([1-9b-e]!(.[0-9]| [a-z]*s )|a( then| first| please| or [b-e]| and [b-e]|$))`,
  ordinals: [
    'the (first|1st) (one|option|approach|way), the (first|former)$, first option',
    'the (second|2nd) (one|option|approach|way), the second$, the latter, second option',
    'the (third|3rd) (one|option|approach|way), the third$, third option',
    'the (fourth|4th) (one|option|approach|way)',
  ],
  recommended: `(your|the) (recommend|suggest)*( (one|option|approach))?$, (go with|do|follow) (what you|your) (recommend|suggest)*`,
  housekeeping: `(tests?|checks?|lint*|builds?|suite|typecheck*|ci|clippy|specs?) (… )?(pass*|green|clean*|succe*), (passing|green) tests, compiles, no (_ )?errors, committed, pushed, let me, i'?ll, here'?s, here (is|are), ready (for|to)`,
  nowHolds: `_ now _`,
  planSection: `(decisions?|design choices|key choices)!( (tree|log|criteria|logic|points?|matrix|flow|table|needed|required|to make))( [(]…[)]| (made|taken|locked|confirmed|from _( _)?))?$, ^decisions`,
  planReason: `rationale, reason*, why`,
  delegation: `you (decide|choose|pick), up to you, your call, whatever you, (claude'?s|your) discretion, (do ?n'?t|no) (care|mind|preference), not sure, (do ?n'?t) know, depends?`,
};

const topics: TopicCues = {
  architecture: `architectur*, schemas?, data model, interfaces?, apis?, endpoints?, modules?, layers?, services?, plugins?, protocol, database, tables?, columns?, types, auth*, encrypt*, permissions?, stor(e|es|ed|age), cach(e|ing), queue, migrations?, sync, concurren*, security, privacy, pii, tokens?, keys?, metadata, server, backend`,
  surface: `ui, bigger, smaller, visible, top, bottom, corner, buttons?, modal, dialog, colou?rs?, icons?, labels?, header, footer, sidebar, layout, text, wording, sentence, display*, print, ascii, outline, css`,
  technology: `librar(y|ies), libs?, frameworks?, dependenc(y|ies), sdk, third-party, vendor, provider, runtime, stack, upgrade, downgrade, (migrate|switch) (to|from), cross-platform, orm, package manager,
    github app, licen[sc]e, hosting`,
  problem: `fix*, bugs?, errors?!( (handl*|messages?|codes?|types?|pages?|states?)), crash*, work ?around, race( condition)?, deadlock, leaks?, time ?outs?, retry, retries, slow, faster, performance, latency, optimi[sz]*, flaky, fail(s|ed|ing|ure)?, broken, debug*, root cause, (does ?n'?t|not) work*, regression`,
  process: `
    tests?, testing, tdd, e2e, coverage, ci, pipeline, github actions?, commit*, branch(es)?, prs?, pull requests?, rebase, squash, worktrees?, git, gitignore,
    releases?, changelog, changesets?, bump, docs?, documentation, readme, (claude|agents).md, lint*, pre-commit, code review, workflow, tickets?, subagents?, (dev|virtual|conda) env*, deploy*, guidelines?,
    versioning,
    mock*, linter,
    (on|every|each) push, version (number|bump), same version, planning,
    (to|version) v?#.#.#`,
};

const titles: TitleCues = {
  leadIn: `
    ^(ok|okay|yes|yeah|yep|nope|nah|hm|hmm*|umm*|oh|ah|ahh*|ugh|well|so|and|but|also|then|now|actually|honestly|maybe|perhaps|just|please|pls|wait|btw|great|good|cool|thanks|sure|alright|right|hey|hi|probably|really|basically|obviously|quickly|easily|rather!( than)|instead!( of)),
    ^no!( !((no|i|i'?m|we|you|it|it'?s|that|that'?s|this|the|just|don'?t|do|not|use|keep|let'?s|please|wait|but|only|make|add|move|put|remove|can|go) )), ^(fine|never mind|all good|looks good|sounds good|one (more|last) _), ^i (think|feel( like)?|guess|believe|suggest|propose|wonder( now)? if)( that)?, ^i('?m| am) thinking( (to|of|that))?,
    ^(can|could|would|will)(n'?t|'?t)? (you|we)( not)?, ^(should|shall)(n'?t)? (we|i), ^(want|like) me to, ^(do|would) you (want|like) (me )?to, ^do you think, ^let'?s!( not), ^let me, ^i('?ll| will),
    ^(we|you) (should|could|can|need to|have to|must|might want to|might need to|want to)!( (not|be)), ^i('?d| would)?( actually| really| do| rather)? (want|like|love|prefer|need)( you)? to!( (not|be)), ^i('?d| would)!( (not|like|love|prefer|want|have)),
    ^why (not|don'?t (we|you)), ^(how about|what if) (we|you), ^(it )?(makes sense|would be (better|great|nice|good)|'?s better) to, ^it'?s better to, ^what do you think (about|of), ^(it )?(looks|seems) like, ^from my (understanding|point of view), ^for (example|instance), ^ask you to, ^(is|would)(n'?t)? it (not )?(be )?better to,
    ^(looking at this|thinking about it|wondering( now)?( if)?|for now|in theory|keep in mind), ^i('?d| would) like your help with, ^(suggest|recommend), ^is there (any ?|a )way (we can|for us to|to), ^any way (for us )?to, ^would i be able to, ^you know,
    ^(make sure|ensure) (to|we|you)!( (do|are|have)), ^go ahead and, ^(in addition|additionally|however|anyway|ideally|finally|first|next|got it|in that case|remember to|try to), ^(we|you)('?ll| will| also|'?re going to)!( not),
    ^(again|stop|claude)[,:], ^i (already )?(told you|said)( to)?!( not)`,
  endings: [
    [
      '(please|pls|thanks|right|ok|if possible|if you can|again|etc|thank you|then|though|maybe|or|i think|i guess|what do you think|wdyt|too|as well|for me|somehow|instead)$',
      '',
    ],
  ],
  condition: `if, when, whenever, once, unless, instead of, rather than, ^for`,
  aside: `because, since, so that, so (we|it|i|you|the|users?|they), as (it|we|that|no), which (is|means|would|will), otherwise, given, but!( (instead|rather|only)), what do, and (then|also|make|let'?s|i|we), i (think|feel|don'?t|want|need|would|have|am), i'[a-z]*, we (can|could|don'?t|do not|have|need|want|should), it's, that'?s, e.g, for (example|instance), let'?s, can (we|you), and (if|maybe|can), so$`,
  announcement: `^(got it|understood|done|noted|agreed|perfect|makes sense|you'?re (_ )?right|(good|great|fair) (idea|point|call|catch))?[,.!]? ?(i'?ve|i have|i'?m|i'?ll help you|i)!('), ^help you, ^(got it|understood|done|noted|agreed)`,
  afterTopic: '',
  vagueTopic: `^(_ )?(approach|option|direction|way|one|scope|goal|plan|fix|path|next step)(e?s)?( for (the )?(fix|task|work))?$, ^(proceed|handle|do|continue|fix|resolve)$`,
  choice: `
    should!( have), must!( have), needs? to, has to, ^(do not|don'?t|no|not)!( (know|see|think|care|like|understand|sure)), instead of, rather than, by default, ^go with, ^only, (stays?|remains?) _,
    (is|are) (enough|better), would be better, ^(if|when|once|for|in|on|after|before) … (use|show|add|keep|make|skip|return|set|put|store|create|remove|run|do)`,
  asking: `^(what|which|why|how!( (long|often|many|much))|who|is|are|does|did|do (we|you|i)|can|could|would|should|any)!([-:]), whether, or not$`,
  dangling: `
    (this|these|those)!( (repo*|project|codebase|app)), ^that, that$, that (one|way|route|too|part|approach|to|in|into|for|as|from|with|out|instead|up|by|on), (of|for|with|to|in|on|like|do|from|into|have|has) that, ^_ that, here, there!( (is|are)|'s),
    the (current|same|other|previous|proposed|suggested|new|old|proper|existing) (setup|one|ones|way|approach|thing|solution|behaviou?r|implementation|fix), (the|all) (above|following|rest|former|latter), as (before|discussed|suggested|follows),
    (option|approach|finding|issue|item|point|step|scenario|phase|unit|task|pr|question|thread)s? [#]?(#|[b-e]), option a, the (first|second|third|last|other) (one|two|three|option)s?, ^(_ )?both!( _ and), both$, all (#|two|three|four|five), p[0-3]s?, ^[a-e] (as|and|then|or), the (screenshot|image|attached)`,
  pronoun: `it, its, they, them, their, ones?$`,
  talk: `i!([/.]), still, whoops, actually, feel free, me, my, you, your, we, us, let'?s, maybe, perhaps, probably, might, seems?, kinda, somehow, something, stuff, things?, etc, sorry, please, ok, okay, hmm*, lol, fuck*, shit*, a bit, e.g`,
  unfinished: `(a|an|the|to|of|for|with|and|or|but|that|if|when|is|are|be|as|like|from|than|because|which|so|not|should|into|by)$, ^(and|or|but|which|because|though|although|since|as|like|than|to|with|of|not)!([-]), (covering|including|called|starts|all|where)$`,
  errand: `
    ^(look|check|read|review|investigate|explain|summari[sz]e|tell|find|figure|verify|test|try|debug|research|explore|discuss|think|continue|proceed|start|commit|push|rebase|re-?run|write down|make sure|fix|address|finish|go ahead|refine|complete|done|log an?|update (the )?(plan|pr|docs|tests?|memory|todo*|changelog|readme|[#]#))!([-]),
    ^(create|open|make|file|add|update|merge|write) (an? |the )?(_ )?(pr|prs|pull request|issue|ticket|todo|branch|plan|commit|changeset|summary|note)s?!([-]), subagent-driven, ^(patch|minor|major|v#)[:.],
    ^(execute|perform|conduct|dispatch|launch|trim|bump|confirm|improve|clean up|make a pass), ^merge (back|_ (back|into|to) (main|master)), ^update!( … (to|with|so|instead)),
    ^(create|write|update|delete|remove|set up|move) … (plan|design doc|analysis|report|task list|todos?|handoff), ^use … (skill|subagents?|mcp)( to| for|$),
    follow-?up (issue|pr|ticket)s?, (full|broader) (coverage|sync|scope), (this|one|single|same|separate) pr, ^(delete|remove) (one of|the (existing|duplicate|old))`,
};

export const agent: AgentCues = {
  mistake: `
    my (mistake|bad|error|fault|oversight|typo), ^(oops|whoops), i made (a|an) (_ )?(mistake|error|typo)
    i was (wrong|mistaken|incorrect), i got (that|this|it) (wrong|backwards), i stand corrected, ^correction:
    i mis(read|understood|spoke|counted|typed|spelled|interpreted|judged|remembered|named|placed|diagnosed)
    i (just |also |had )?(accidentally|mistakenly|incorrectly|wrongly|inadvertently|erroneously)
    (edit|replace*|replace[_]all|sed|script) (_ )?(accidentally|inadvertently|mistakenly), i … by (mistake|accident)
    i (also )?(forgot|overlooked|neglected), i missed (a|an|the|one|two|that|this|some|it), i('ve)? (just )?(broke|broken|messed up|mixed up|introduced a)
    i should(n't| not) have, i should have (used|checked|read|run|been|asked), i realize … i (only|never|didn't|haven't|was|made|used), i realize i (only|never|didn't|was|made|used)
    i('ve been|'m| am| was)? (_ed|used|using|put|ran|wrote|editing|looking at|looking in) (it in )?the wrong
    i (had )?assumed … but, i added … (before|twice|wrong), i need to correct (my|myself|that|what), let me correct (my|myself)
    my (earlier|previous|last|first|initial|original) … (was|is|were) (_ )?(wrong|incorrect|mistaken|flawed|off|misleading|too _)
    my (assumption|analysis|claim|diagnosis|edit|change|fix|regex|test) (was|is) (_ )?(wrong|incorrect|flawed)
    my (_ )?(edit|change|fix|replace*) (_ )?(broke|introduced|clobbered), ^(scratch|strike) that, i take that back
    (was|were) (right|correct) all along, contrary to what i (said|wrote)
    (that|this|my) (_ )?(edit|change|command|assumption|claim) was a mistake, (was|were) (missed|broken|introduced) by my, my _ (missed|skipped|dropped|overwrote)
    i (put|had|got|placed|passed|picked) … (the wrong|backwards), i realize i need … i only`,
  doubt: `^(but |oh |actually |hmm )?wait!( for| until), ^hold on, ^on second thought`,
  newApproach: `
    (try|take|use|taking|trying|need|with) (a|an) (completely |totally |entirely |much )?(different|simpler|alternative|new|cleaner|better|more _) (more _ )?(approach|strategy|route|tack|angle)
    (try|take) another (approach|route|tack), (switch|switching|pivot|pivoting) to … (approach|strategy)
    (change|changing|rethink|rethinking|reconsider|abandon|abandoning|scrap|scrapping) (the |my |this |that )?(_ )?(approach|strategy|tack)
    (this|that|the|my) (_ )?approach (is getting|isn't working|is not working|won't work|doesn't work|didn't work|is too|is flawed|is fragile|is wrong)
    (let me|let's|i'll) (start over|start again|start fresh|backtrack), (go|going) back to (the|my) (original|previous|earlier|first) (approach|plan|idea|design)`,
  retry: `(let me|let's|i'll|i will|and) (retry|try (it |that )?again), ^retry(ing)?, (try|re-?run|re-?running) (it |that )?(again )?(with|without|using|via)`,
  undo: `
    (let me|let's|i'll|i will|i need to|i should|now|first) (also |just |first )?(revert|undo|roll back|back out), ^(reverting|undoing|rolling back)
    (add|put|bring|change|switch|move|set) (it |that |this |them |those )?back, restore (the |my )?(original|previous|old)
    (remove|delete|drop) my, (remove|delete|drop) … i (just )?(added|created|wrote|introduced)`,
  agreement: `
    you('re| are| were) (_ )?(right|correct), (good|great|nice|fair) (catch|point|call|observation), as you (said|pointed out|noted)
    thanks for (catching|pointing|the correction)`,
  cleanup: `
    debug*, temp, temporar*, scratch, throwaway, diagnostic*, instrumentation, repro, console.log*, print statements
    clean* up, cleanup, (test|verification) (script|file)s?`,
  obstacle: `
    (isn't|is not|aren't|are not|not) (installed|available|running|configured|set up|authenticated|logged in|reachable|accessible|on the path|in path)
    sandbox*, (network|permissions?|authentication|auth|environment|connectivity|path) (issue|problem|error|restriction)s?
    wrong (directory|folder|path), (don't|do not) have (access|permission), needs? to be installed`,
  limitation: `cannot, can't, (doesn't|does not|don't|do not|won't|will not) !(need|exist|match|work|seem)_, (isn't|is not|aren't|are not) (supported|allowed), requires, only (works|accepts|supports), refuses`,
  cause: `
    root causes?!( (analysis|investigation)), ^(the )?(cause|problem|bug|issue|diagnosis|why)(:|$), (is|was|are|were) caused by, culprit, (happens|happened|occurs|fails|failed|failing|broke|breaks) because
    (the|this) (real |actual |core |underlying |main )?(issue|problem|bug|cause|reason)( here)? (is|was)!( (not|already|accurate|still|fixed|resolved|closed|open|real|gone))
    (found|see|identified|that's|here's) the (real |actual )?(issue|problem|bug|cause)`,
  remedy: `
    ^(the )?(fix|solution|changes?( made)?|what changed)( applied)?(:|$), the (fix|solution) (is|was|adds|uses|makes), (fixed|solved|resolved) (it |this |that )?by
    ^(i |i've )?(added|changed|replaced|removed|moved|switched|wrapped|updated|renamed), now (uses|checks|returns|calls|reads|waits|handles|skips|runs|sets|only)`,
  guess: `likely, probably, might, may, maybe, perhaps, possibl*, could be, suspect, hypothes*, i think, seems?, whether, ^if`,
  intention: `
    i, me, let's, we need to, we('ll| will| can)
    ^(now|also|next|then|and|first)!( the| it| that| there)`,
  unfinished: `
    (is|are) (still )?(not|n'?t) (yet )?(finished|complete|done|implemented|fixed|wired)( up)?( yet)?($|[:,;]| [—–]), (is|are)n't (finished|done|implemented|fixed|wired up) yet
    not yet (implemented|finished|done|fixed|tested|verified|wired), (is|are|remains?) (still )?(unfinished|incomplete|unresolved|unimplemented|unfixed)
    (is|are) still (failing|broken|open|blocked|missing), (tests?|checks?|build|specs?) still fails?, still needs? to be, remains? to be (done|fixed|written)
    i (have not|haven't) (yet )?(finished|implemented|fixed|tested|verified), i (could not|couldn't|was unable to|wasn't able to) (finish|fix|get|verify|test|reproduce)
    ^(still (open|to do)|remaining( work)?|not done|left to do): _, remaining (_ )?work is`,
  leftOver: `^(still (open|to do|missing|failing)|remaining( (work|issues?|tasks?|items?|follow-?ups?))?|what's left|left to do|not (yet )?(done|implemented|finished)|known (issues?|gaps?)|open (items|issues)|outstanding( (work|items|issues))?)( [(]…[)])?$`,
  nextStep: `^next( steps?| up| action)?: _, ^(the )?next (step|action) is`,
  nothingLeft: `^(next( steps?| up| action)?: )?(no|none|nothing), as (intended|expected|designed), if, unless, awaiting, wait*, your (next|call), whether`,
  passingOrder: `
    for now, this time, right now, yet, (this|that) (change|one|branch|pr|commit|part), ^(this|that|it), never mind,
    ^((do ?n'?t|do not) (_ )?)?_ (it|them), ^(change|make|keep|do|use) (this|that) (to|in|as|for), would, should ?n[o']?t … have, ^never [a-z]*ed$
    today, tomorrow, at the moment, so far, above, below, (these|those), this!( (repo*|project|codebase|machine)), that (route|way|file|stuff|thing)
    ^(_ )?(_ )?(it|them|they|that), (option|step|phase|task|item|issue|pr) [#]?#, as (discussed|suggested), anymore,
    now$, (here|there) (too|as well), ^do (#|the (one|same))`,
  reminder: `
    from now on, in (the )?future, going forward, next time, (^|please |and |also |always |but )remember( to| that)?, (don't|do not|never) forget( to)?
    i('ve)? (already |just )?told you( to| that)?, (we|i) (already )?(said|discussed|went through|went over) (this|that)
    (go|gone|been) (through|over) this (before|already), how many times, (claude|agents).md (says|tells|suggests?)( you)?( to| that)?
    from here on( out)?, moving forward, as a rule, you (always forget|keep forgetting) to`,
  standingOrder: `
    you (always|keep|never), ^(no |wrong |ok |also |and |but )?(please )?(always|never)!( mind), (we|you) (should |must )?(always|never)
    in this (repo*|project|codebase), you (don't|dont|do not) have access
    (for|on) this (repo*|project|codebase), (don't|dont|do not) ever, (make sure|be sure) (to |you |that you )?(always|never), ^whenever (you|we), ^every time (you|we)
    before (you |we )?(commit|push|merg)*, before (each|every|any|making) _, after (each|every) (change|edit|feature|task|commit|fix), ^stop (asking|adding|using|writing|creating|putting)
    (should|must) (always|never), (should|must) not … ever, we (only|do not|don't|dont) use`,
  forGood: `
    always, never!( mind), (don't|dont|do not) ever, from now on, (^|do ?n'?t … |use … )in (the )?future, going forward, moving forward, from here on, as a rule
    (^|do ?n'?t … |use … |no … )(in|for|on) this (repo*|project|codebase), whenever (you|we), every time (you|we), (before|after) (each|every|any) _, (claude|agents).md (says|tells)`,
  ruledOut: `_[,] not _, (and|but) (not|never) _, never (use |using )?_`,
  unfit: `
    wtf, ffs, fuck*, shit*, damn*, crap, hell, stupid*, idiot*, dumb, seriously, lol, ^you (always|keep|never)
    maybe, perhaps, probably, likely, might, seems?, i (think|guess|feel|wonder|suggest|thought), not sure, kinda, or something`,
};

const chores: ChoreCues = {
  changelog: `(add|update|write|put|note) … change ?log, update change ?log, (add|write) change ?log, change ?log (entry|too|please)`,
  changeset: `(add|create|write|make) (… )?changeset`,
  docs: `update (the |our |all )?(docs?|documentation|readme), (add|put) … (to|in|into) (the )?(docs|readme), document (it|this|that)`,
  tests: `(add|write) (some |a |more |the )?(unit |e2e |integration |regression )?tests?`,
  lint: `(run|fix) (the )?(lint*|formatter|prettier|formatting)`,
  version: `bump (the )?(_ )?version`,
};

export const english: LanguagePack = {
  name: 'English',
  isLatin: true,
  // Developers mix English into every language.
  isUsedIn: () => true,
  conversation,
  status,
  corrections,
  decisions,
  choices,
  topics,
  titles,
  agent,
  chores,
};
