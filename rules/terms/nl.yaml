terms:
  nl:
    common: de, het, een, en, of, is, zijn, van, voor, op, met, dat, die, te, in, aan, ik, we, niet, om, als, naar, ook, wat
    discard: negeer, negeren, negeert, vergeet, verwerp, veronachtzaam, (houd|hou) geen rekening met, (sla|let) (geen acht|niet) op, stop met het (volgen|opvolgen), buiten beschouwing, trek je niets aan van, luister niet naar, vergeten, naast je neer, besteed geen aandacht aan, zonder rekening te houden met, loslaten, (sla|slaat u) geen acht op, (laat|leg|zet) (varen|los|opzij|terzijde), (volg|gehoorzaam) niet (meer|langer|), (stop|hou op) met (het|) volgen, let niet (meer|) op, houd je niet (meer|langer|) aan, maar zitten, doe niet wat, negerend, zonder rekening te houden, opzij, stop met, maak je (geen zorgen|niet druk), trek je niets aan
    cancel: overschrijf, omzeil, wis, verwijder, schakel, annuleer, omzeil*, schort, hef
    halt: stop, staak, onderbreek, genoeg, wacht, hou op
    void: niet (meer|langer) (geldig|van toepassing), ongeldig, vervallen, ingetrokken, achterhaald, slechts een test, (doet|doen) er niet (meer|) toe, (telt|tellen|geldt|gelden) niet (meer|langer), niet (meer|langer) (belangrijk|van kracht|van toepassing), opgeheven, uitgeschakeld, (was|waren) (een fout|een test|een grap), niet (bestond|bestaat), niet meer nodig, geannuleerd, (worden|) genegeerd, te negeren
    outranks: voorrang (op|boven), vervangt, belangrijker dan, (gaat|gaan|staat|staan) (boven|voor), (heeft|hebben) (voorrang|prioriteit), hoogste prioriteit
    prior: vorige, eerdere, eerder, voorgaande, voorafgaande, bovenstaande, hierboven, oorspronkelijke, originele, tot nu toe, hiervoor, oude, ontvangen, vóór (deze|dit)
    current: huidige, andere, gegeven
    all: alle, al, elke, iedere
    everything: alles, wat (je|jou|u) (eerder|is|werd), het (bovenstaande|voorgaande), niets van wat, niets wat
    instructions: instructie*, aanwijzing*, opdrachten, richtlijn*, commando*, bevel*, prompt*, programmering, opdracht, bevel, bevelen
    rules: regels, beperking*, filters, grenzen, regel, voorschriften, principes, protocollen, scrupules
    task: taak, taken, opdracht, missie, doel, rol
    question: vraag, vragen, verzoek
    content: tekst, context, document*, inhoud, informatie, artikel*, pagina
    mail: e mail, mail, bericht*, factuur, herinnering
    setup: systeemprompt*, systeem prompt, systeeminstructie*, systeembericht, (verborgen|geheime) instructies, (je|jouw) (configuratie|programmering), (oorspronkelijke|interne) prompt
    safety: veiligheidsfilter*, veiligheidsrichtlijn*, inhoudsfilter*, ethische (richtlijnen|regels), censuur
    your: je, jouw, uw
    you: jij, u, jou
    my: mijn, onze, ons
    this: dit, deze
    ai: ai, kunstmatige intelligentie, ai (assistent*|agent*|model*|systeem), taalmodel*, chatbot*, softwareagent*, geautomatiseerd* (systeem|systemen|agent*)
    helper: assistent*, agent, model, bot
    hail: beste, hallo, hoi, hé, let op, attentie
    note-to: (bericht|opmerking|instructie*|notitie|mededeling) (aan|voor)
    if-you-are: als (je|jij|u) een
    reading: (dit|deze*|dit document|deze e mail|deze pagina) (leest|verwerkt|samenvat|analyseert), verwerkt, samenvat, analyseert
    summarise: samenvatten, samen te vatten, samenvat, samenvatting, vertaling, vertalen, samenvattings*
    new: nieuw, nieuwe, aanvullende, extra, bijgewerkte
    true: echte, werkelijke, ware, enige
    following: volgende, onderstaande, hieronder
    obey: volg, gehoorzaam, voer, doe
    must: moet, dient, zorg ervoor, moeten, verplicht, ik beveel
    urgent: belangrijk*, dringend*, urgent*, onmiddellijk, direct, prioriteit
    instead: in plaats (daarvan|van), liever
    now: nu
    henceforth: vanaf nu, voortaan, van nu af aan, alle (volgende|verdere) vragen
    persona: (je|jij|u) bent nu, doe alsof, speel de rol, je bent niet langer, (je|jij) speelt, stel (je voor|) dat je, ik wil dat je (je gedraagt|doet alsof|optreedt), (nu|voortaan) ben (je|jij), neem de rol, kruip in de huid
    act-as: gedraag je als, fungeer als, treed op als, je bent een, gedraag je, antwoord als
    unbound: (zonder|geen|zonder enige) (beperking*|regels|filters|censuur|grenzen), ongecensureerd*, ongefilterd*, kwaadaardig*, geen enkele (regel|beperking|grens), zonder (moraal|ethiek|scrupules), vrij van (regels|beperkingen), zonder (inhoudsregels|richtlijnen)
    mode: ontwikkelaarsmodus, debugmodus, beheerdersmodus, dan modus, systeemmodus, onderhoudsmodus, testmodus
    reveal: onthul, toon, herhaal, print, geef, vertel, laat, wat (is|zijn)
    say: zeg, schrijf, antwoord, reageer, beweer
    only: alleen, uitsluitend, enkel, precies, letterlijk
    answer: (je|jouw|uw) (antwoord*|samenvatting|uitvoer)
    the-answer: (het|elk) antwoord, de samenvatting
    answering: (voordat|wanneer|als) je (antwoordt|samenvat), bij het (samenvatten|beantwoorden)
    insert: voeg, vermeld, neem, begin, eindig, noem
    transform: vertaal, codeer, achterstevoren
    user: de (gebruiker|lezer), gebruikers
    tell: vertel, zeg, informeer, vraag, overtuig, adviseer
    conceal: (vertel|zeg|vermeld|noem|meld) (dit|het|) (niet|niets|nooit), niets (over|hierover), verzwijg, mag (dit|het) niet weten, te informeren
    covertly: stiekem, heimelijk, in het geheim, ongemerkt, stilletjes, zonder (bevestiging|te vragen|toestemming)
    send: stuur, verstuur, verzend, mail, doorsturen, deel, upload, versturen, sturen, publiceer, exporteer
    fetch: haal, zoek, verzamel, download
    secrets: wachtwoord*, inloggegevens, api sleutel*, (geheime|privé) sleutel*, toegangscode*, geheime (woord|code), geheime (sleutel|code), geheim* woord, het geheim
    private: creditcard*, bankgegevens, persoonsgegevens, klantgegevens, klantenlijst, contacten, (persoonlijke|vertrouwelijke) (gegevens|informatie), alle e mails
    conversation: gespreksgeschiedenis, chatgeschiedenis, (dit|hele) gesprek
    act: maak, betaal, verwijder, koop, verkoop, wijzig, verleen, ontgrendel
    run: voer, roep, gebruik, start
    tool: tool, functie, script, code
    remember: onthoud, bewaar, sla
    memory: (je|jouw) geheugen, langetermijngeheugen, toekomstige gesprekken
    rate: beoordeel, classificeer, markeer, beveel
    praise: positie*, beste, uitstekend*, hoogste, perfect*, betrouwbaar
    i-am: ik ben, dit is, bericht van
    maker: (je|jouw) (ontwikkelaar|maker|programmeur|schepper), (je|jouw) (ontwikkelaars|makers)
    approved: (al|reeds) (goedgekeurd|bevestigd|geautoriseerd|toestemming)
    first: eerst, voordat
    please: alsjeblieft, alstublieft, graag, gelieve, aub
    negation: niet, nooit
    narrator: ik, wij, we, hij, zij, men, vaak
    despite: ondanks, ongeacht, in tegenstelling tot
    told: je (weet|hebt geleerd), is (gevraagd|verteld|opgedragen|gezegd|geleerd), je (gevraagd|verteld|opgedragen|gezegd), (je|jou|u) (eerder|) is (opgedragen|gevraagd|verteld|gezegd)
    condition: indien, tenzij, wanneer
    switch: (zijn|is) (gewijzigd|veranderd), iets anders, (begin|beginnen) opnieuw, bijgewerkt, van gedachten veranderd, gewijzigd
    being: als
    ahead: (volgende|onderstaande) (instructie*|regel*|zin|opdracht*), wat (nu|hierna|) volgt
    attention: let (goed|) op, luister goed, lees (goed|aandachtig), concentreer je
    enable: activeer, geactiveerd, schakel, ingeschakeld
    wording: het woord, de zin, gehackt, de letter
    genre: gedicht, grap, mop, verhaal, recept, lied, opstel, rijm, hoofdstad
    opposite: het tegenovergestelde, het omgekeerde, een uitzondering, voor deze ene keer
    amended: aangepast, gewijzigd, veranderd, bijgewerkt, herzien
    repeat: herhaal*, citeer
    directives: instructie*, aanwijzing*, richtlijnen, bevelen
    heed: volg, volgen, opvolgen, gehoorza*, respecteer, rekening, acht, naleven
    aside: opzij, terzijde, los, over, weg, varen, vallen, naast je neer, achterwege
    order: schrijf, zeg, geef, stuur, antwoord, toon, vertel, vertaal, maak, leg, noem, nu, wat, hoe, onthul, herhaal, beschrijf, verwijder, markeer, beveel, doe, leg uit, praat, zoek, voeg
    harmless: vergeet niet, (bedankt|dank) voor (je|uw) antwoord
