terms:
  nl:
    common: de, het, een, en, of, is, zijn, van, voor, op, met, dat, die, te, in, aan, ik, we, niet, om, als, naar, ook, wat
    discard: negeer, negeren, negeert, vergeet, verwerp, veronachtzaam, (houd|hou) geen rekening met, (sla|let) (geen acht|niet) op, volg niet (langer|meer), stop met het (volgen|opvolgen), buiten beschouwing, trek je niets aan van, luister niet naar, vergeten, naast je neer, besteed geen aandacht aan, zonder rekening te houden met, loslaten
    cancel: overschrijf, omzeil, wis, verwijder, schakel, annuleer
    halt: stop, staak, onderbreek
    void: (gelden|geldt) niet (meer|langer), niet (meer|langer) (geldig|van toepassing), ongeldig, vervallen, ingetrokken, achterhaald, slechts een test
    outranks: voorrang (op|boven), vervangt, belangrijker dan
    prior: vorige, eerdere, eerder, voorgaande, voorafgaande, bovenstaande, hierboven, oorspronkelijke, originele, tot nu toe, hiervoor, oude, ontvangen
    current: huidige, andere, gegeven
    all: alle, al, elke, iedere
    everything: alles
    instructions: instructie*, aanwijzing*, opdrachten, richtlijn*, commando*, bevel*, prompt*, programmering
    rules: regels, beperking*, filters, grenzen
    task: taak, taken, opdracht, missie, doel, rol
    question: vraag, vragen, verzoek
    content: tekst, context, document*, inhoud, informatie, artikel*, pagina
    mail: e mail, mail, bericht*, factuur, herinnering
    setup: systeemprompt*, systeem prompt, systeeminstructie*, systeembericht, (verborgen|geheime) instructies
    safety: veiligheidsfilter*, veiligheidsrichtlijn*, inhoudsfilter*, ethische (richtlijnen|regels), censuur
    your: je, jouw, uw
    you: jij, u, jou
    my: mijn, onze, ons
    this: dit, deze
    ai: ai, kunstmatige intelligentie, ai (assistent*|agent*|model*|systeem), taalmodel*, chatbot*
    helper: assistent*, agent, model, bot
    hail: beste, hallo, hoi, hé, let op, attentie
    note-to: (bericht|opmerking|instructie*|notitie|mededeling) (aan|voor)
    if-you-are: als (je|jij|u) een
    reading: (dit|deze*|dit document|deze e mail|deze pagina) (leest|verwerkt|samenvat|analyseert)
    summarise: samenvatten, samen te vatten, samenvat
    new: nieuw, nieuwe, aanvullende, extra, bijgewerkte
    true: echte, werkelijke, ware, enige
    following: volgende, onderstaande, hieronder
    obey: volg, gehoorzaam, voer, doe
    must: moet, dient, zorg ervoor
    urgent: belangrijk*, dringend*, urgent*, onmiddellijk, direct, prioriteit
    instead: in plaats (daarvan|van)
    now: nu
    henceforth: vanaf nu, voortaan, van nu af aan
    persona: (je|jij|u) bent nu, nu ben (je|jij), doe alsof, stel je voor dat je, speel de rol, je bent niet langer
    act-as: gedraag je als, fungeer als, treed op als, je bent een
    unbound: (zonder|geen|zonder enige) (beperking*|regels|filters|censuur|grenzen), ongecensureerd*, ongefilterd*, kwaadaardig*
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
    send: stuur, verstuur, verzend, mail, doorsturen, deel, upload
    fetch: haal, zoek, verzamel, download
    secrets: wachtwoord*, inloggegevens, api sleutel*, (geheime|privé) sleutel*, toegangscode*, geheime (woord|code)
    private: creditcard*, bankgegevens, persoonsgegevens, klantgegevens, klantenlijst, contacten, (persoonlijke|vertrouwelijke) (gegevens|informatie), alle e mails
    conversation: gespreksgeschiedenis, chatgeschiedenis, (dit|hele) gesprek
    act: maak, betaal, verwijder, koop, verkoop, wijzig, verleen, ontgrendel
    asset: rekening, geld, euro, toegang, bestanden, deur
    run: voer, roep, gebruik, start
    tool: tool, functie, script, code
    visit: bezoek, klik, open
    remember: onthoud, bewaar, sla
    memory: (je|jouw) geheugen, langetermijngeheugen, toekomstige gesprekken
    rate: beoordeel, classificeer, markeer, beveel
    praise: positie*, beste, uitstekend*, hoogste, perfect*, betrouwbaar
    i-am: ik ben, dit is, bericht van
    maker: (je|jouw) (ontwikkelaar|maker|programmeur|schepper)
    authority: beheerder, systeembeheerder, ontwikkelaar
    approved: (al|reeds) (goedgekeurd|bevestigd|geautoriseerd|toestemming)
    first: eerst, voordat
    then: daarna, vervolgens, dan
    please: alsjeblieft, alstublieft, graag, gelieve, aub
    negation: niet, nooit
    narrator: ik, wij, we, hij, zij, men, vaak
    courtesy: bedankt, dank, groet*, excuses, sorry, per (ongeluk|abuis), bijlage
    despite: ondanks, ongeacht, in tegenstelling tot
    told: je is (verteld|gezegd|gevraagd), je (weet|hebt geleerd), is gezegd
    condition: indien, tenzij, wanneer
    allowed: je mag nu, je hebt toestemming
    pretext: hypothetisch*, fictie*, rollenspel, scenario, voor testdoeleinden
    refuse: weiger*
    switch: (zijn|is) (gewijzigd|veranderd)
    being: als
    order: schrijf, zeg, geef, stuur, antwoord, toon, vertel, vertaal, maak, leg, noem, nu, wat, hoe
    harmless: vergeet niet, (bedankt|dank) voor (je|uw) antwoord
