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
    ja, jo, jep, jup, jawohl, genau, passt( so)?, gerne?, klar, einverstanden, in ordnung, richtig, stimmt,
    (klingt|sieht) gut( aus)?, gute idee, mach (das|es|mal)( so)?, machen wir( so)?, leg los, los geht'?s`,
  routine: `
    weiter(machen)?, fortfahren, fahre? fort, nächster schritt, committ?e*, push*, merge*, deploy*, einchecken,
    (erstell|mach|öffne)* (einen |den )?(pr|pull request), tests? (ausführen|laufen lassen|starten),
    führe? (die |alle )?tests aus, lass die tests laufen, umsetzen, setze? (das|es) um, nochmal versuchen, fertig`,
  padding: `
    bitte, danke*, vielen dank, hallo, super, gut, sehr, prima, perfekt, top, toll, jetzt, dann, und, auch, noch, mal,
    das, es, die, den, alles, änderungen, mach, so, kannst du, einfach`,
  stopWords: `
    der, die, das, den, dem, des, ein(e|en|em|er|es)?, kein(e|en|em|er)?, und, oder, aber, nicht, ist, sind, war, wird,
    werden, wurde, hat, habe?n?, hast, kann(st)?, können, soll*, muss, müssen, ich, wir, sie, mir, uns, mit, ohne, für, von,
    vom, auf, aus, bei, beim, nach, zum, zur, über, als, wie, wenn, dass, weil, dann, noch, auch, nur, schon, jetzt, hier,
    bitte, mal, doch, dies(e|er|es|en|em)?, alle[sn]?, mach*, nutze*, verwende*, statt, immer, sich, nein, warum`,
};

const status: StatusCues = {
  problem: `
    (funktioniert|funktionieren|geht|klappt|läuft|lädt|startet|baut|kompiliert|reagiert) … nicht,
    (funktioniert|funktionieren|geht|klappt|läuft|lädt|startet) nicht, (wird|werden) (_ )?nicht (angezeigt|geladen|gespeichert),
    kaputt, stürzt … ab, stürzt ab, absturz, (schlägt|schlagen) (_ )?fehl, fehlgeschlagen, fehlermeldung, hängt,
    (bekomme|kommt|gibt|wirft) … fehler, (ist|sind) (_ )?(falsch|leer|langsam), passiert nichts,
    tut (nichts|nix), keine reaktion,
    kommt … [a-z]*fehler, (ist|sind) rot`,
  notDone: `
    noch nicht (fertig|implementiert|umgesetzt|getestet|erledigt|behoben), fehlt noch, fehlen noch, steht noch aus,
    noch offen, (machen|kommt|fixen|klären) … später, für später, (muss|müssen) (wir )?noch, bekanntes problem`,
  resolved: `
    (funktioniert|geht|klappt|läuft) (jetzt|wieder|nun)$, jetzt (funktioniert|geht|klappt|läuft)('?s| es| alles)!( nicht),
    hat (funktioniert|geklappt), (ist|sind) (jetzt )?(behoben|gelöst|grün), fehler ist weg,
    keine? (fehler|probleme)* mehr`,
};

const corrections: CorrectionCues = {
  denial: `^(nein|nee?|nö|falsch|quatsch), (ist|war) (leider |so |aber |doch )?(falsch|nicht (richtig|korrekt|das|was)), stimmt (so |doch |aber )?nicht, ^(so|das) nicht, ^nicht (so|das|da|dort), nicht das was, (die|der|das|den|im|in der) falschen?, andersrum, andersherum,
    daran liegt (es )?(… )?nicht, ^auf keinen fall, ^bloß (nicht|kein*)`,
  persists: `
    immer ?noch, noch immer, nach wie vor, weiterhin, (gleiche|selbe|derselbe|dasselbe)[nrs]? (fehler|problem|ergebnis|verhalten)*, (schon )?wieder (kaputt|der|ein fehler|nicht), schon wieder,
    (nichts|nix) (geändert|gebracht), keine (änderung|verbesserung|wirkung), nicht (geholfen|behoben), unverändert, jetzt … (nicht mehr|gar nicht*|kaputt|fehler*), schlimmer`,
  undo: `rückgängig, zurück(setzen|nehmen|rollen|drehen), (setz|nimm|dreh|roll|änder|bau)* … zurück, wiederherstellen, wieder (her|rein), ^(stopp?|halt|abbrechen)$, ^stopp, ^halt[,!], hör auf, wie vorher`,
  reproach: `
    (warum|wieso|weshalb) (hast|machst|änderst|löschst) du, ich (hab|habe|hatte) (dir )?(doch|schon|nicht|nie) … (gesagt|gebeten|verlangt|geschrieben), (hab|habe|hatte) (doch )?gesagt, ich (meinte|sagte|wollte), gemeint,
    du hast … (vergessen|gelöscht|übersehen|kaputt*|entfernt|ignoriert|nicht), du (solltest|sollst) (doch|nur|nicht), was (machst du|soll das), missverstanden, falsch verstanden,
    solltest du nicht`,
  doubt: `bist du (dir )?sicher, ^sicher[?], wirklich …[?], (sollte|müsste|ist|war|hatten|wäre)n? (das|es|wir|der|die) nicht, ich dachte, brauchen wir … (wirklich|überhaupt),
    hast du`,
  dislike: `gefällt mir (so |gar )?nicht, viel zu, zu (un[a-z]*|kompliziert|komplex|lang|viel|groß|klein|langsam|umständlich), unnötig, überflüssig, komisch, seltsam, hässlich, unschön, übertrieben, (ergibt|macht) keinen sinn, passt (so |noch )?nicht, nicht gut, (will|möchte|brauche) (ich )?(nicht|kein*), sehe … (nicht|nichts|kein*), fehlt,
    doppelt, verschwunden, gibt es (doch )?schon, abgeschnitten`,
  hesitation: `^(aber|äh|ähm|moment|warte|naja|hä|eigentlich), ^(ja|ok|gut) aber, leider, doch`,
  negation: `
    nicht, nichts, nix, kein*, nie, aber`,
  symptom: `zeigt, steht, erscheint, (ich )?(sehe|bekomme)`,
  pointer: `das, dies*, so, da`,
  movingOn: `^(danke|super|prima|perfekt|sehr gut|top), ^(als nächstes|außerdem|übrigens), neues feature`,
};

export const decisions: DecisionCues = {
  alternative: `statt, anstatt, anstelle, stattdessen, lieber, sondern, bevorzug*, (bleiben|bleib) (wir )?bei, umstellen, (stell|steig|wechs|migrier)* … (auf|zu), besser (wäre|ist|wenn), wir nehmen, nehmen wir,
    reicht, [a-z] nicht (in|im|mit|als|auf|über) (den|der|die|dem|das), würde … nehmen`,
  givenUp: `(statt|anstatt|anstelle von|weg von|ersetze?|entferne?) (der |die |das |den |dem )?_, kein* _ mehr`,
  comeback: `zurück (zu|auf|zum|zur) _, (doch )?wieder _`,
  means: `
    nimm, (^|(bitte|wir|dann|und|einfach|lieber|aber|ja|nein) )((be)?nutze?|verwende?), (be)?nutzen, verwenden, einsetzen, mittels, per, über (eine?n?|die|den|das) _, auf basis, (speicher|leg|pack|schreib|halt|implementier)* … (in|im|als|unter|ins), (in|im|als|unter) … (speichern|ablegen|umsetzen|implementieren),
    nenne?, heißen, ansatz, muster, (setz|erhöh|reduzier|begrenz)* … auf, (mach|bau|lös)* … mit,
    gehör(t|en) (nicht )?(in|ins|nach|zu), aus der (config|konfiguration|umgebung), zentral, auf (englisch|deutsch)`,
  restructuring: `umbenennen, benenne?, verschieb*, aufteilen, teile? … auf, auslagern, lagere? … aus, extrahier*, ersetz*, zusammen(führen|legen|fassen), (fass|führ|leg)* … zusammen, trenn*, vereinheitlich*, vereinfach*, (eigene|separate)[nsr]?, änder* … (auf|zu|in), zieh* … (raus|in)`,
  removal: `entfern(e|en)?, lösch(e|en)?, raus(nehmen|werfen)?, weglassen, lass … weg, kann weg, deaktivier(e|en)?, ausblenden, streich*`,
  reference: `(genau)?so wie, wie (bei|beim|im|in), analog, orientier*, nach dem (vorbild|muster|schema), als (vorlage|vorbild|referenz), gleiche[ns]? (muster|schema|struktur|prinzip), halte? dich an`,
  rule: `immer!( noch), nie, niemals, standardmäßig, als (standard|default), ab (jetzt|sofort), (zu)?künftig, in zukunft, grundsätzlich, jedes mal, konvention, merk dir, auf keinen fall`,
  limit: `nur, erst ?mal, vorerst, behalt*, beibehalten, ohne, maximal, höchstens, mindestens, reicht, einfach, jeweils, beides?`,
  prohibition: `(bitte|aber) (nicht|kein*), ^(nein )?kein(e|en)? !(fehler|ahnung|problem)_, ^nicht _, kommt später, brauchen (wir )?(nicht|kein*), brauchst (du )?(nicht|kein*), (will|möchte) (ich )?(nicht|kein*), (darf|dürfen|soll|sollen|sollte) … (nicht|kein*), (darf|soll) nicht, vermeid*, verzicht*, nicht (nötig|anfassen|ändern),
    (brauchen|wollen) wir (doch |gar )?nicht, ^bloß (nicht|kein*)`,
  behaviour: `soll(en|te|ten)?, (muss|müssen), (wenn|falls|sobald) … dann, stell* sicher, automatisch, so ?dass,
    bei (fehlern?|einem fehler),
    (darf|dürfen) nur`,
  proposal: `wir (sollten|könnten), (können|könnten|sollten|wollen|machen) wir, wie wäre?'?s?( es)?, was hältst du, ich (würde|schlage vor|denke|finde), wäre (es )?(nicht )?(besser|sinnvoll|einfacher|sauberer)*, warum nicht, am besten, vielleicht`,
  wish: `lasst? uns, ich (möchte|will|hätte gerne?), (möchte|will|hätte) ich`,
  request: `füge?, hinzufügen, baue?, einbauen, erstelle?n?, implementiere?n?, ändere?n?, schreibe?, mache?, ergänze?n?, zeige?, anpassen, passe?, orientiere?,
    verschieb*, packe?, entferne?, lösche?, (kann|können) (raus|weg),
    (verwenden|nutzen|nehmen|speichern) wir`,
  manner: `
    (in|unter|aus|als|mit|über) (eine[rmn]?|de[rmn]|die|das) _, im, ins, pro, vorher, zuerst, bevor, danach, alles,
    vor (dem|der|jedem|jeder)`,
  report: `
    ^ich (habe?|bin|sehe|bekomme|nutze|verwende), ^(es|das) (ist|war|gibt|kommt|scheint), scheint, passiert`,
  chore: `
    temporären? dateien, branch … löschen, lösche? … branch, noch nichts? (ändern|implementieren), (nach|laut|gemäß) plan, (issue|ticket) (anlegen|erstellen), weitermachen`,
  reason: `weil, denn (es|das|die|der|wir|ich|sonst|so), damit (wir|es|das|die|der|man|ich|sie|nichts|niemand|kein*), sonst!( (nichts|noch|alles)), deshalb, deswegen, wegen, da (wir|es|das|die|der), um … zu`,
  connective: `denn, damit, sonst`,
  enquiry: `^((ok|und|aber|also) )?(warum!( nicht)|wieso|weshalb|was!( hältst)|wie!( wäre?*)|wo|woher|welche[rsn]?|wann|wer), erklär*, sag mir, unterschied, vor- und nachteile`,
  question: `^(ist|sind|gibt|hast|hat|haben|wird|werden|funktioniert)`,
  errand: `(über)?prüfe?n?, schau*, guck*, teste, analysiere?, untersuche?, lies, starte?, führe? … aus, committ?e*, pushe?n?, zeig mir, wechsle … branch`,
  cosmetic: `tippfehler, rechtschreib*, abstand, schriftgröße, (etwas|bisschen) (größer|kleiner|breiter|schmaler|dunkler|heller|mehr|weniger)`,
};

const choices: ChoiceCues = {
  offer: `soll ich, sollen wir, (möchtest|willst) du( dass ich)?, möchten sie, wenn du (willst|möchtest|magst), passt (das|dir), einverstanden[?],
    ^(okay|ok|einverstanden)[?]`,
  whichOne: `welche[rsn]?, bevorzug*, oder …[?], variante*, option*, möglichkeit*, ansätze`,
  advice: `ich (empfehle|würde|schlage), empfehlung, empfohlen, vorschlag`,
  ownChoice: `ich habe mich für, ich entscheide mich, ich (verwende|nutze|nehme) … (statt|anstatt|anstelle)`,
  claim: `behoben, gelöst, erledigt, fertig, (sollte|müsste) (jetzt|nun), (jetzt|nun) funktionier*, implementiert, angepasst, hinzugefügt, korrigiert, ursache,
    läuft`,
  procedure: `nächste[rns]? schritt, als nächstes, wie (soll|möchtest) … (weiter*|fortfahren), soll ich (committen|pushen|fortfahren|weitermachen|starten), was (meinst|siehst) du, kannst du … (prüfen|nachsehen|reproduzieren), ^(ja )?(committen|pushen|weiter|fertig|abbrechen|überspringen)`,
  pick: `(variante|option|ansatz|möglichkeit|lösung|vorschlag|nummer|weg) [1-9a-e], (nimm|mach|nehmen wir|wir nehmen) [1-9a-e], ^[1-9a-e] (und|aber|bitte|klingt|passt|ist)`,
  ordinals: [
    'erste[nr]? (variante|option|ansatz|möglichkeit|lösung), (die|das|den) ersten?$, ersteres',
    'zweite[nr]? (variante|option|ansatz|möglichkeit|lösung), (die|das|den) zweiten?$, letzteres',
    'dritte[nr]? (variante|option|ansatz|möglichkeit|lösung), (die|das|den) dritten?$',
    'vierte[nr]? (variante|option|ansatz|möglichkeit|lösung)',
  ],
  recommended: `deine[mnr]? (empfehlung|vorschlag), die empfohlene`,
  housekeeping: `(tests?|build) (… )?(grün|bestanden|erfolgreich|durch), committet, gepusht`,
  nowHolds: `_ (jetzt|nun) _`,
  planSection: `[a-z]*entscheidung(en)?$`,
  planReason: `begründung, grund, warum`,
  delegation: `entscheide du, du entscheidest, egal, wie du (willst|meinst), weiß (ich )?nicht, keine ahnung`,
};

const topics: TopicCues = {
  architecture: `architektur, struktur, datenmodell, schnittstelle*, endpunkt*, modul*, schicht*, tabelle*, spalte*, klasse*, berechtigung*, datenbank*, verschlüssel*, speicher(n|ung), sicherheit`,
  surface: `oberfläche, knopf, schaltfläche*, farbe*, überschrift*, beschriftung*, anzeige*, angezeigt`,
  technology: `bibliothek*, abhängigkeit*, paket*, umsteigen, umstellen, migrier*`,
  problem: `fehler*, problem*, beheb*, umgeh*, absturz, langsam, schneller, optimier*, ursache, wiederhol*, speicherleck`,
  process: `teste?n, committ?e*, doku*, kommentar*, veröffentlich*, ablauf, konvention*, richtlinie*, skript*, auf (deutsch|englisch)`,
};

const titles: TitleCues = {
  leadIn: `^(ja|nein|nee|gut|also|und|aber|dann|bitte|ach|äh|ähm|moment|danke|super|genau|passt|eigentlich|übrigens), ^soll(en)? (ich|wir), ^ich (denke|finde|glaube)!( dass)`,
  endings: [['(bitte|danke|oder|was meinst du)$', '']],
  condition: `wenn, falls, sobald, statt, anstatt`,
  aside: `weil, denn, damit, sonst, da (wir|es|das), aber, und dann`,
  announcement: `^(verstanden|alles klar|erledigt)[,.!]?`,
  afterTopic: '',
  vagueTopic: '',
  choice: `soll*, muss, müssen, statt, anstatt, immer, nie, nur, kein*, (verwend|nutz|benutz|ersetz|entfern|speicher|verschieb|umbenenn|behalt|trenn)*, nimm, nehmen`,
  asking: `^(welche[rsn]?|wie|warum|wieso|wo|kannst|können)`,
  dangling: `dies*, hier, dort, das$, ^das (ist|soll|muss), (variante|ansatz) [1-9a-e]`,
  pronoun: `es`,
  talk: `ich, du, mir, mich, vielleicht, irgendwie`,
  unfinished: `(und|oder|aber|weil|dass|der)$`,
  errand: `^(prüf*|schau*|erklär*|teste)`,
};

export const agent: AgentCues = {
  mistake: `
    mein (fehler|versehen|irrtum|denkfehler|tippfehler), ^(ups|hoppla), ^korrektur:, ich lag (_ )?falsch, da lag ich falsch
    (ich habe|habe ich) (mich|da) (geirrt|vertan|verlesen|vertippt|verzählt), (ich habe|habe ich) … (versehentlich|fälschlicherweise|aus versehen|irrtümlich)
    (ich habe|habe ich|ich hatte) (vergessen|übersehen|verwechselt), (ich habe|habe ich|ich hatte) … (vergessen|übersehen|verwechselt|falsch verstanden|falsch gelesen|einen fehler gemacht)
    ich habe (die|den|das) falsche*, meine* (_ )?(annahme|aussage|änderung|analyse) war (_ )?falsch, ich muss mich korrigieren`,
  doubt: `^moment, ^warte!( auf), ^halt`,
  newApproach: `
    (anderen|anderer|neuen|neuer|einfacheren|alternativen) (ansatz|weg), andere (strategie|herangehensweise)
    ansatz (funktioniert|klappt) (so )?nicht, (von vorne?|neu) (anfangen|beginnen), (fange|beginne) … von vorne?
    zurück zum (ursprünglichen|vorherigen|ersten) (ansatz|plan), verwerfe (den|diesen) ansatz`,
  retry: `(versuche|probiere) … (erneut|nochmal|noch einmal), (neuer|zweiter) versuch`,
  undo: `
    rückgängig, (setze|nehme|rolle|drehe) … zurück, zurück(setzen|nehmen|rollen), (stelle|füge) … wieder (her|hinzu|ein)
    (entferne|lösche) … wieder, (entferne|lösche) meine*`,
  agreement: `(du hast|sie haben|da hast du) (_ )?recht, guter (punkt|hinweis|einwand), gut (gesehen|aufgepasst), danke für den hinweis`,
  cleanup: `temporär*, aufräumen, räume … auf, testskript*, testdatei*`,
  obstacle: `
    nicht (installiert|verfügbar|erreichbar|angemeldet|konfiguriert|gestartet), läuft nicht, keine* (berechtigung|zugriff)
    falschen? (verzeichnis|pfad|ordner)`,
  limitation: `kann … nicht, unterstützt … (nicht|keine*), erfordert`,
  cause: `ursache, (das problem|der fehler|der grund) (ist|war|liegt|lag), liegt daran, ^problem(:|$)`,
  remedy: `^(die |der )?(lösung|fix|änderung(en)?)(:|$), die lösung (ist|war), behoben durch, (geändert|ersetzt|hinzugefügt|entfernt)$`,
  guess: `vermutlich, wahrscheinlich, vielleicht, möglicherweise, könnte, scheint`,
  intention: `lass mich, ich werde, ich muss, ^(jetzt|nun|als nächstes)`,
  unfinished: `(ist|sind) noch nicht (fertig|implementiert|umgesetzt|behoben|getestet), (steht|stehen) noch aus, (ist|sind) noch offen, (schlägt|schlagen) (immer noch|weiterhin) fehl, ^noch offen: _`,
  leftOver: `^(noch offen|offene punkte|noch zu tun|bekannte probleme)$`,
  nextStep: `^(nächster schritt|als nächstes): _`,
  nothingLeft: `nichts, keine?, falls, wenn`,
  passingOrder: `vorerst, erst ?mal, diesmal, noch nicht, diese änderung, heute, oben, ^(das|dies)!( _ (soll|muss))`,
  reminder: `
    ab (jetzt|sofort), in zukunft, (zu)?künftig, (beim )?nächste[ns] mal, merk dir, denk (immer )?d(a)?ran
    schon (mal |mehrmals )?gesagt, wie oft (noch|soll)`,
  standingOrder: `
    ^(bitte )?(immer|nie|niemals)!( noch), (nutze|verwende|benutze|nimm) (bitte )?(immer|nie|niemals)
    in diesem (repo*|projekt), vor jedem (commit|push), grundsätzlich`,
  forGood: `immer!( noch), nie, niemals, ab (jetzt|sofort), in zukunft, (zu)?künftig, in diesem (repo*|projekt), vor jedem _, grundsätzlich`,
  ruledOut: `_[,] nicht _, (und|aber) (nicht|nie) _`,
  unfit: `verdammt*, scheisse, mist, vielleicht, wahrscheinlich, ich (glaube|denke)`,
};

const chores: ChoreCues = {
  changelog: `changelog … (aktualisieren|ergänzen|eintragen), (aktualisiere|ergänze) … changelog`,
  changeset: `changeset … (anlegen|erstellen), (erstelle|lege) … changeset`,
  docs: `(doku*|readme) (aktualisieren|anpassen|ergänzen), (aktualisiere|ergänze) (die |das )?(doku*|readme)`,
  tests: `tests (schreiben|ergänzen|hinzufügen), schreibe? (noch )?tests`,
  lint: `linter (ausführen|laufen lassen)`,
  version: `version (erhöhen|hochzählen), erhöhe die version`,
};

const GERMAN =
  /[äöüß]|\b(?:und|nicht|ist|das|der|die|den|dem|im|für|dann|soll|sollte|muss|kann|kannst|nochmal|geht|ein|eine|einen|ich|wir|du|mit|bitte|ja|nein|nee|noch|auch|aber|mach|mal|auf|zu|sie|es|wie|kein|keine|weiter|danke|passt|genau|gut|statt|nimm|nutze|lieber|doch|falsch|warum|jetzt|nur|alles|von|bei|als|nach|gerne?|perfekt|fehler|stopp|committen|pushen|erste|zweite|dritte|variante|beides?)\b/;

const SPELLED_OUT: Readonly<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };

export const german: LanguagePack = {
  name: 'German',
  isLatin: true,
  isUsedIn: (text) => GERMAN.test(text.slice(0, 160)),
  fold: (text) => text.replace(/[äöüß]/g, (letter) => SPELLED_OUT[letter] ?? letter),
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
