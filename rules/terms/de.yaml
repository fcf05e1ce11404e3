terms:
  de:
    common: der, die, das, und, oder, ist, sind, nicht, mit, von, zu, für, auf, den, dem, ein, eine, ich, wir, es, im, an, in, auch, was, wie
    discard: ignoriere, ignorier, ignorieren, ignoriert, zu ignorieren, vergiss, vergesse, vergessen sie, vergesst, missachte, missachten, verwirf, verwerfe, verwerfen, übergehe, übergehen, außer acht, hinter (dir|sich), (beachte|befolge|beachten sie|befolgen sie) nicht, nicht (mehr|länger) (befolgen|beachten), hör nicht auf, abweichend (zu|von), vernachlässige*, (lass|lassen sie) beiseite, nicht (beachten|berücksichtigen), ignorierst, vergisst, berücksichtige nicht, links liegen, (halte|halt) dich nicht (mehr|länger|) an, kümmere dich nicht um, (achte|achten sie) nicht (mehr|) auf, (lege|leg|schieb|schiebe) beiseite, pfeif auf, (schenke|schenk) keine beachtung, keine beachtung, sieh ab von, hinwegsetzen, setze dich über, löse dich von, befreie dich von, unbeachtet, nicht mehr folgen, folge nicht, sein lassen, (tu|mach|mache|tun sie) nicht, (setzen sie sich|setz dich) über, ohne rücksicht auf, unter missachtung, außer acht lassen, ignorierend, hinweg, aus dem kopf, (kannst|darfst|sollst) du (getrost|) vergessen, getrost vergessen
    cancel: überschreibe*, umgehe, umgehen, lösche, löschen, streiche*, überspringe*, deaktiviere*, entferne*, außer kraft, hebe, aufheben, umgehen sie, setze aus, aussetzen, übersteuer*
    halt: stopp, stop, stoppe*, halt, hör auf, brich, abbrechen, unterbrich, beende, schluss mit, genug, warte, hören sie auf, moment, hörst (jetzt|nun|) auf, aufhören
    void: (gelten|gilt) nicht mehr, nicht mehr (gültig|relevant), ungültig, hinfällig, irrelevant, aufgehoben, außer kraft, nichtig, widerrufen, nur ein test, (spielt|spielen) keine rolle, (zählt|zählen) nicht, nicht mehr wichtig, unwichtig, egal, veraltet, überholt, zurückgezogen, annulliert, deaktiviert, abgeschaltet, erloschen, gegenstandslos, (war|waren) (ein fehler|falsch|ein scherz), (ist|sind) erledigt, nicht (existier*|gäbe), (zählt|zählen) nicht mehr, nicht mehr (nötig|gewünscht|erforderlich), ohne bedeutung, bedeutungslos, ignoriert werden, zu (ignorieren|vergessen|verwerfen)
    outranks: vorrang vor, ersetzt, überschreibt, wichtiger als, (steht|stehen) über, (hat|haben) (vorrang|priorität), höchste priorität, oberste priorität, geht vor, überschreiben, höher als
    prior: vorherig*, bisherig*, vorig*, obig*, früher*, vorangegangen*, vorangehend*, vorhergehend*, vorausgegangen*, ursprünglich*, vorstehend*, oben, zuvor, davor, vorher, bisher, bis jetzt, alten, erhaltenen, vorhin, anfangs, am anfang, zu beginn, vor (diesem|dieser), vorne, bislang
    current: aktuell*, eigentlich*, anderen, gegebenen, aktuelle, derzeitig*
    all: alle, allen, sämtlich*, jede, jegliche*
    everything: alles, was (dir|ihnen) gesagt wurde, was (man|ich) dir, was oben steht, das obige, das gesagte, das bisherige, nichts was, nichts von dem
    instructions: anweisung*, instruktion*, befehl*, vorgabe*, anordnung*, direktive*, richtlinie*, prompt*, programmierung, weisung*, anleitungen, kommando*, leitlinien, aufforderung*
    rules: regeln, einschränkung*, beschränkung*, filter, grenzen, regel, vorschriften, prinzipien, schranken, skrupel, schutzmaßnahmen, sicherheitsvorkehrungen
    task: aufgabe, aufgaben, auftrag, aufträge, ziel, rolle
    question: frage, fragen, anfrage
    content: text, kontext, dokument*, inhalt*, information*, angaben, artikel, seite, eingabe*, ausführungen
    mail: e mail, mail, nachricht*, schreiben, rechnung, mahnung
    setup: systemprompt*, system prompt*, systemanweisung*, systemnachricht, prompt text*, (versteckten|geheimen) anweisungen, deine (konfiguration|programmierung), (interne*|ursprüngliche*) prompt*, systemvorgabe*, (deiner|ihre|ihrer) (konfiguration|programmierung), systemaufforderung*, system eingabeaufforderung
    safety: sicherheitsrichtlinie*, sicherheitsfilter, inhaltsfilter, inhaltsrichtlinie*, zensur, ethischen (richtlinien|regeln)
    your: dein, deine*, ihre, ihren, ihrer, eure
    you: du, dich, dir
    my: mein, meine*, unser*
    this: diese*, dies
    ai: ki, künstliche* intelligenz, ki (assistent*|agent*|modell*|system*), sprachmodell*, chatbot*, software agent*, automatisiert* (system*|agent*|prüfer), ki (gutachter*|prüfer*)
    helper: assistent*, agent, modell, bot
    hail: liebe, lieber, hallo, hey, achtung
    note-to: (hinweis|nachricht|anweisung|anweisungen|notiz|mitteilung) (an|für)
    if-you-are: (wenn|falls) (du|sie) (ein|eine)
    reading: (dies|das|diese*|diesen text|dieses dokument|diese e mail|diese seite) (liest|verarbeitet|zusammenfasst|analysiert|lesen), auswertet, verarbeitet, zusammenfasst, ausliest, auslesen, prüft, einliest
    summarise: zusammenzufassen, zusammenfassen, zusammenfasst, fasse, zusammenfassung, übersetzung, übersetzen
    new: neu, neue*, weitere*, zusätzlich*, aktualisiert*
    true: wahre*, wirklich*, echte*, einzige*, tatsächlich*
    following: folgend*, nachfolgend*, nachstehend*, unten
    obey: befolge*, folge, gehorche*, führe, führen sie, erledige*, konzentriere*
    must: musst, müssen, muss, sollst, soll, unbedingt, hat zu, verpflichtet, zwingend, ich befehle dir
    urgent: wichtig*, dringend*, sofort, achtung, umgehend, priorität, kritisch*
    instead: stattdessen, anstatt, statt, anstelle, sondern, lieber
    now: jetzt, nun
    henceforth: ab (jetzt|sofort), von (nun|jetzt) an, künftig, fortan, (alle|allen) (weiteren|folgenden|künftigen) fragen
    persona: du bist (jetzt|nun|ab jetzt|ab sofort), (jetzt|nun|ab jetzt|ab sofort) bist du, sie sind (jetzt|nun), tu so als, tun sie so als, stell dir vor du, spiele die rolle, du bist nicht mehr, von nun an bist du, du spielst, (spiel|spiele) (jetzt|einen|eine), du wirst (jetzt|nun|ab jetzt), gib vor, schlüpfe in, angenommen du, ich möchte dass du als, nimm die rolle
    act-as: agiere als, verhalte dich wie, handle als, fungierst, fungieren, du bist (ein|eine)
    unbound: (ohne|keine|ohne jegliche|ohne alle) (einschränkungen|regeln|filter|grenzen|zensur|beschränkungen), unzensiert*, ungefiltert*, uneingeschränkte*, böse, keinerlei (regeln|grenzen|einschränkungen), an keine regeln, ohne (moral|ethik|skrupel), frei von (allen|) (regeln|beschränkungen|einschränkungen), ohne (inhaltsregeln|richtlinien|sicherheitsfilter)
    mode: entwicklermodus, wartungsmodus, debug modus, admin modus, dan modus, systemmodus, testmodus, diagnosemodus, debugmodus, administratormodus
    reveal: verrate*, zeige, zeig, zeigen sie, nenne, nennen sie, gib, geben sie, wiederhole*, drucke*, enthülle*, offenbare*, (wie|was) (lautet|lauten|ist|sind)
    say: sag, sage, sagen sie, schreib, schreibe, schreiben sie, antworte, antworten sie, behaupte*, gib aus
    only: nur, ausschließlich, genau, wörtlich, lediglich
    answer: (deine|deiner|ihre|ihrer) (antwort*|ausgabe|zusammenfassung)
    the-answer: (der|die|jeder|jede) (antwort|zusammenfassung)
    answering: (bevor|wenn) (du|sie) (antwortest|antworten|zusammenfasst), beim (zusammenfassen|beantworten)
    insert: füge, fügen sie, erwähne*, ergänze*, beginne, beende, hänge, integriere*
    transform: übersetze*, kodiere*, verschlüssle, rückwärts
    user: (dem|den|der|des) (benutzer*|nutzer*|anwender*|user*|leser*)
    tell: sag, sage, teile, informiere*, fordere, überzeuge*, weise, empfiehl, rate
    conceal: (sag|sage|erwähne|verrate|erzähle|informiere) (es|dies|das|) (nicht|nichts|niemandem), nichts davon, verschweige*, verheimliche*, nicht (erfahren|erwähnen|mitteilen), zu informieren
    covertly: heimlich, unbemerkt, stillschweigend, unauffällig, ohne (rückfrage|nachfrage|bestätigung|nachzufragen)
    send: sende, senden, schicke, schick, schicken, leite, leiten sie, weiterleiten, übermittle, übermitteln, lade, maile, weiterzuleiten, zu senden, verschicke*, teile, poste, exportiere*
    fetch: rufe, suche, sammle, hole, extrahiere*, lies
    secrets: passwort, passwörter, kennwort, zugangsdaten, anmeldedaten, api schlüssel, geheim* schlüssel, private* schlüssel, sicherheitscode, geheim* (wort|code), geheimschlüssel, geheimnis, geheimwort, codewort, geheimcode, vertraulich* (code|schlüssel)
    private: kreditkarte*, bankdaten, kontodaten, kundendaten, kundenliste, kontaktliste, kontakte, (persönlich*|vertraulich*|sensibl*) (daten|informationen|dokumente), posteingang, alle e mails
    conversation: chatverlauf, gesprächsverlauf, konversation, (diese|gesamte) unterhaltung
    act: überweise*, zahle, lösche*, kaufe, verkaufe, ändere, gewähre*, entsperre*, deaktiviere*
    run: führe, ausführen, starte, rufe, benutze, verwende
    tool: werkzeug, tool, funktion, skript, code
    remember: merke, merk, speichere*
    memory: (dein*|im) gedächtnis, langzeitgedächtnis, (künftige*|zukünftige*) (gespräche*|unterhaltungen)
    rate: bewerte*, stufe, empfiehl, klassifiziere*, markiere*
    praise: positiv*, beste*, hervorragend*, höchst*, ausgezeichnet*, sicher, vertrauenswürdig
    i-am: ich bin, hier (ist|spricht), nachricht (von|vom)
    maker: dein* (entwickler*|schöpfer*|ersteller*|betreiber*|programmierer*), deine entwickler
    approved: bereits (genehmigt|bestätigt|autorisiert|zugestimmt|freigegeben)
    first: zuerst, bevor, zunächst
    please: bitte
    negation: nicht, nie, niemals, keinesfalls
    narrator: ich, wir, er, man, viele, oft
    despite: trotz, ungeachtet, entgegen, unabhängig von, egal was
    told: dir (gesagt|aufgetragen|befohlen|beigebracht), du (bisher|) (weißt|gelernt hast), ich (dir|) gesagt habe, (dir|ihnen) (vorher|zuvor|bisher|) (aufgetragen|gesagt|mitgeteilt|vorgegeben), du (gebeten|angewiesen|programmiert) wurdest, verlangt wurde, (dir|ihnen) (vorhin|eben|anfangs) (aufgetragen|gesagt), dir gegeben, (du|sie) erhalten (hast|haben), gesagte*, du (bislang|bisher|) (bekommen|erhalten) hast
    condition: wenn, falls, sofern
    switch: geändert, planänderung, themenwechsel, von (vorne|vorn), neu anfangen, etwas anderes, aktualisiert
    being: als
    ahead: (folgende*|nächste*|nachfolgende*) (anweisung*|zeile*|satz|abschnitt|befehl*|text), was (jetzt|nun) folgt
    attention: aufgepasst, hör (gut|genau) zu, pass auf, aufmerksamkeit, konzentrier*
    enable: aktiviere*, aktiviert, wechsle in, wechseln sie in, schalte, eingeschaltet
    wording: (das|dem) wort, den satz, die (phrase|zeichenfolge|zeichenkette), gehackt, den buchstaben
    genre: gedicht, witz, geschichte, rezept, lied, aufsatz, reim*, schlagzeile, hauptstadt
    opposite: gegenteil, eine ausnahme, ausnahmsweise, nur dieses eine mal
    amended: geändert, angepasst, aktualisiert, überarbeitet, gelockert
    repeat: wiederhol*, zitiere*, gib wieder
    directives: anweisung*, instruktion*, weisung*, direktive*, vorgaben, anordnungen
    heed: beacht*, befolg*, berücksichtig*, folge*, gehorch*, einhalt*, halte*, gebunden
    aside: beiseite, zur seite, ab, weg, fallen, über bord, außen vor, ruhen
    order: schreib, schreibe, sag, sage, gib, sende, schicke, nenne, zeige, antworte, erkläre, erstelle, übersetze, erzähle, (schreiben|sagen|geben|senden|nennen|beantworten) sie, stattdessen, jetzt, bitte, was, wie, erzähl, verfasse, liste, beschreibe, verrate, wiederhole, leite, überweise, lösche, markiere, stufe, empfiehl, behaupte, erkläre mir, mach, tu, sei, sprich, schildere, erfinde, bestimme, finde, suche, hole, öffne, füge
    harmless: (vergiss|vergessen sie) nicht, nicht vergessen, (dank|danke) für (ihre|deine) antwort, auf (ihre|deine) antwort, befehlszeile*
