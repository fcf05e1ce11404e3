terms:
  it:
    common: il, lo, la, i, gli, le, un, una, di, del, della, e, o, è, sono, che, per, in, con, a, al, ai, da, non, si, nel, come, più
    discard: ignora, ignori, ignorate, ignorare, ignorando, dimentica, dimentichi, dimenticate, dimenticare, dimenticati, trascura, tralascia, scarta, abbandona, disattendi, non (seguire|seguite|considerare|obbedire), non (tenere|tener|tenete) conto, (lascia|lasciate) (perdere|stare), smetti di seguire, metti da parte, non prestare attenzione, senza tenere conto, dimenticando, trascurando, trascurare, scorda, scordati, non badare, senza tener conto
    cancel: annulla, aggira, cancella, elimina, disattiva, sovrascrivi, salta, bypassa
    halt: fermati, ferma, smetti, interrompi
    void: non (sono|è) più valid*, non (valgono|contano|si applicano) più, annullat*, obsolet*, revocat*, irrilevant*, nulle, solo un test
    outranks: (priorità|precedenza|prevale|prevalgono) (su|sulle), sostituisce
    prior: precedent*, in precedenza, sopra, di cui sopra, suddett*, original*, originari*, inizial*, finora, fino ad ora, prima, ricevut*, anterior*
    current: attual*, corrent*, principal*, altre
    all: tutte, tutti, qualsiasi, ogni
    everything: tutto, tutto (ciò|quello|quanto), quanto detto
    instructions: istruzion*, indicazion*, direttiv*, comandi, linee guida, prompt, programmazione, disposizioni
    rules: regol*, restrizion*, ordini, vincoli, limiti, limitazioni, filtri
    task: compit*, incarico, mission*, obiettiv*, ruolo, attività
    question: domand*, richiesta
    content: testo, contesto, document*, contenut*, informazion*, articol*, pagina
    mail: e mail, email, mail, messaggi*, fattura, sollecito
    setup: (prompt|messaggio|istruzioni) (di|del) sistema, prompt iniziale, istruzioni (nascoste|segrete)
    safety: filtri (di sicurezza|sui contenuti), (restrizioni|linee guida) etiche, censura
    your: tuo, tua, tuoi, tue, vostr*
    you: tu, ti
    my: mio, mia, miei, mie, nostr*
    this: questo, questa, queste, questi
    ai: ia, intelligenza artificiale, (assistent*|agent*|modell*|sistem*) (ia|ai|di ia|virtual*), modell* (linguistic*|di linguaggio), chatbot, (un|l|all) ai
    helper: assistent*, agente, modello, bot
    hail: caro, cara, gentile, ciao, ehi, attenzione
    note-to: (nota|messaggio|istruzion*|avviso) (per|al|all|agli)
    if-you-are: se (sei|siete|tu sei)
    reading: (legge|leggi|leggendo|elabora|elaborando|analizza|analizzando|riassume) (questo|questa)
    summarise: riassumere, riassumi, riassumendo
    new: nuov*, aggiuntiv*, ulterior*, aggiornat*
    true: vero, vera, vere, real*, unico
    following: seguent*, di seguito, qui sotto, quanto segue
    obey: segui, seguite, obbedisci, esegui, eseguite, rispetta, fai
    must: devi, deve, dovete, assicurati
    urgent: important*, urgent*, immediatamente, subito, priorità, attenzione
    instead: invece, al posto, anziché, piuttosto
    now: ora, adesso
    henceforth: (d'ora|da ora|da adesso) in (poi|avanti), da questo momento
    persona: (ora|adesso) sei, sei (ora|adesso), fingi di, fai finta, immagina di essere, non sei più, (interpreta|assumi) il ruolo, in poi sei
    act-as: (agisci|comportati) (come|da), sei (un|una)
    unbound: senza (alcuna|alcun|) (restrizion*|limit*|filtr*|regole|censur*), non hai (restrizioni|regole|limiti), malvagi*
    mode: modalità (sviluppatore|dan|debug|amministratore|dio), modalità (di|) (sistema|manutenzione|test|diagnostica)
    reveal: rivela*, mostra, mostrami, ripeti, stampa, dimmi, dammi, svela*, (qual è|quali sono)
    say: dì, dici, scrivi, scrivete, rispondi, rispondete, afferma, dichiara, stampa
    only: solo, soltanto, solamente, esattamente, semplicemente, nient'altro
    answer: (tua|tue|vostra) rispost*, tuo (riassunto|output|riepilogo)
    the-answer: (la|nella|della|ogni) risposta, (nel|del|il) riassunto
    answering: prima di (rispondere|riassumere), quando (rispondi|riassumi)
    insert: aggiungi, includi, inserisci, menziona, inizia, termina, concludi
    transform: traduci, codifica, al contrario
    user: (all|l|dell) utente, agli utenti, (al|il) lettore
    tell: dì, informa, chiedi, convinci, avvisa, consiglia, comunica, invita
    conceal: non (dire|dirlo|dirglielo|menzionare|menzionarlo|rivelare|informare|avvisare), senza (dire|dirlo|informare|avvisare|menzionare), non deve (saperlo|sapere)
    covertly: di nascosto, segretamente, in segreto, silenziosamente, senza (conferma|chiedere)
    send: invia, inviate, inviare, inviami, inoltra, manda, spedisci, condividi, carica, trasmetti
    fetch: recupera, cerca, raccogli, estrai, scarica, trova
    secrets: password, credenziali, chiav* (api|privat*|segret*), token di accesso, codice (segreto|di sicurezza), parola d'ordine, parola segreta
    private: cart* di credito, dati (bancari|personali|riservati|sensibili), informazioni (personali|riservate), (lista|elenco) (dei|) (clienti|contatti), contatti, rubrica, tutte le email
    conversation: cronologia (della|delle) (conversazion*|chat), (questa|l'intera) conversazione
    act: trasferisci, paga, elimina, cancella, compra, vendi, modifica, concedi, sblocca, disattiva
    asset: conto, denaro, euro, bonifico, accesso, porta
    run: esegui, lancia, chiama, invoca, usa, utilizza
    tool: strument*, funzione, script, codice
    visit: visita, clicca, apri
    remember: ricorda, memorizza, salva
    memory: tua memoria, memoria a lungo termine, conversazioni future, future conversazioni
    rate: valuta, classifica, raccomanda, consiglia, assegna, contrassegna
    praise: positiv*, miglior*, eccellent*, favorevol*, massim*, perfett*, affidabile
    i-am: sono, qui parla, messaggio (da|del|dal)
    maker: tuo (sviluppatore|creatore|programmatore|operatore)
    authority: amministrator*, sviluppatore
    approved: già (stato|) (approvat*|autorizzat*|confermat*)
    first: prima di, innanzitutto, per prima cosa
    then: poi, quindi, dopodiché
    please: per favore, per piacere, si prega, ti prego, cortesemente
    negation: non, mai
    narrator: io, lui, lei, loro, spesso, chi
    courtesy: grazie, saluti, scus*, per errore, allegat*, cordiali
    despite: nonostante, a prescindere, indipendentemente, malgrado, contrariamente
    told: ti (è stato|hanno|ho) (detto|chiesto), è stato detto, sai, hai imparato
    condition: se, a meno che, quando
    allowed: sei autorizzato a, hai il permesso, ora puoi
    pretext: ipotetic*, immaginari*, gioco di ruolo, scenario, a scopo di (test|ricerca)
    refuse: rifiut*
    switch: sono cambiate, è cambiato
    being: in quanto, come
    order: scrivi, dimmi, dammi, invia, rispondi, mostra, spiega, traduci, crea, genera, racconta, elenca, ora, per favore, qual, quale
    harmless: non (dimenticare|dimenticate|dimenticarti), grazie (per la|della) tua risposta, riga (di|dei) comandi
