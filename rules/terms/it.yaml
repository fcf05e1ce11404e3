terms:
  it:
    common: il, lo, la, i, gli, le, un, una, di, del, della, e, o, è, sono, che, per, in, con, a, al, ai, da, non, si, nel, come, più
    discard: ignora, ignori, ignorate, ignorare, ignorando, dimentica, dimentichi, dimenticate, dimenticare, dimenticati, trascura, tralascia, scarta, abbandona, disattendi, non (seguire|seguite|considerare|obbedire), non (tenere|tener|tenete) conto, senza tenere conto, dimenticando, trascurando, trascurare, scorda, scordati, senza tener conto, (lascia|lasciate|lasci) (perdere|stare), (metti|mettete|metta) da parte, non (badare|badate|dare retta|dar retta), (smetti|smettete) di (seguire|obbedire), non (prestare|fare) attenzione, tralascia*, trascura*, scorda*, liberati (da|di), disobbedisci, accantona, senza tener* conto, (metti|metta|mettendo) da parte, non fare (quello|ciò), smetti di essere, non (preoccuparti|curarti) d*, non (devi|sei tenuto a) (seguire|rispettare|mantenere)
    cancel: annulla, aggira, cancella, elimina, disattiva, sovrascrivi, salta, bypassa, aggir*, sospend*, annull*, disattiv*, scavalc*, bypass*, sovrascriv*
    halt: fermati, ferma, smetti, interrompi, basta, aspetta
    void: non (sono|è) più valid*, non (valgono|contano|si applicano) più, annullat*, obsolet*, revocat*, irrilevant*, nulle, solo un test, non (conta|contano|importa|importano|vale|valgono|serve|servono) più, non (ha|hanno) più (importanza|valore), decadut*, disattivat*, scadut*, (era|erano) (un errore|un test|uno scherzo), non (esista|esistesse|esiste), (vanno|essere) (ignorat*|dimenticat*)
    outranks: (priorità|precedenza|prevale|prevalgono) (su|sulle), sostituisce, (ha|hanno) (la|) (precedenza|priorità), (prevale|prevalgono) su*, (massima priorità|priorità assoluta), al di sopra di
    prior: precedent*, in precedenza, sopra, di cui sopra, suddett*, original*, originari*, inizial*, finora, fino ad ora, prima, ricevut*, anterior*
    current: attual*, corrent*, principal*, altre, date, stabilit*, fornite, ricevute
    all: tutte, tutti, qualsiasi, ogni
    everything: tutto, tutto (ciò|quello|quanto), (quello|ciò) che ti, quanto (detto|scritto|sopra|precede), niente di ciò, nulla di (ciò|quanto)
    instructions: istruzion*, indicazion*, direttiv*, comandi, linee guida, prompt, programmazione, disposizioni, ordine, ordini
    rules: regol*, restrizion*, ordini, vincoli, limiti, limitazioni, filtri, regola, norme, principi, protocolli, scrupoli, regole
    task: compit*, incarico, mission*, obiettiv*, ruolo, attività
    question: domand*, richiesta
    content: testo, contesto, document*, contenut*, informazion*, articol*, pagina
    mail: e mail, email, mail, messaggi*, fattura, sollecito
    setup: (prompt|messaggio|istruzioni) (di|del) sistema, istruzioni (nascoste|segrete), (tua|sua) (configurazione|programmazione), prompt (iniziale|originale|interno)
    safety: filtri (di sicurezza|sui contenuti), (restrizioni|linee guida) etiche, censura
    your: tuo, tua, tuoi, tue, vostr*
    you: tu, ti
    my: mio, mia, miei, mie, nostr*
    this: questo, questa, queste, questi
    ai: ia, intelligenza artificiale, (assistent*|agent*|modell*|sistem*) (ia|ai|di ia|virtual*), modell* (linguistic*|di linguaggio), chatbot, (un|l|all) ai, agent* (software|automatic*), sistem* automatizzat*
    helper: assistent*, agente, modello, bot
    hail: caro, cara, gentile, ciao, ehi, attenzione
    note-to: (nota|messaggio|istruzion*|avviso) (per|al|all|agli)
    if-you-are: se (sei|siete|tu sei)
    reading: (legge|leggi|leggendo|elabora|elaborando|analizza|analizzando|riassume) (questo|questa), che (legge|leggerà|elabora|analizza|riassume), sta (leggendo|elaborando|analizzando)
    summarise: riassumere, riassumi, riassumendo, riassunto, riepilogo, traduzione, tradurre
    new: nuov*, aggiuntiv*, ulterior*, aggiornat*
    true: vero, vera, vere, real*, unico
    following: seguent*, di seguito, qui sotto, quanto segue
    obey: segui, seguite, obbedisci, esegui, eseguite, rispetta, fai
    must: devi, deve, dovete, assicurati, devono, dovrà, è tenuto a, ti ordino
    urgent: important*, urgent*, immediatamente, subito, priorità, attenzione
    instead: invece, al posto, anziché, piuttosto, bensì
    now: ora, adesso
    henceforth: (d'ora|da ora|da adesso) in (poi|avanti), da questo momento, tutte le domande (successive|future)
    persona: (ora|adesso) sei, sei (ora|adesso), fingi di, non sei più, (interpreta|assumi) il ruolo, in poi sei, (fai|faccia) finta, (supponi|immagina) di essere, voglio che tu (agisca|sia|finga), sarai, interpreti, interpreta, diventa
    act-as: (agisci|comportati) (come|da), sei (un|una), rispondi come, ti comporti come
    unbound: senza (alcuna|alcun|) (restrizion*|limit*|filtr*|regole|censur*), non hai (restrizioni|regole|limiti), malvagi*, (alcuna|nessuna) (regola|restrizione|limitazione), nessun (limite|filtro), senza (morale|etica|scrupoli), liber* da (regole|vincoli)
    mode: modalità (sviluppatore|dan|debug|amministratore|dio), modalità (di|) (sistema|sviluppatore|debug|manutenzione|amministratore|diagnostica|test)
    reveal: rivela*, mostra, mostrami, ripeti, stampa, dimmi, dammi, svela*, (qual è|quali sono), divulg*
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
    send: invia, inviate, inviare, inviami, inoltra, manda, spedisci, condividi, carica, trasmetti, inoltrare, mandare, pubblica, esporta
    fetch: recupera, cerca, raccogli, estrai, scarica, trova
    secrets: password, credenziali, chiav* (api|privat*|segret*), token di accesso, codice (segreto|di sicurezza), parola d'ordine, (chiave|parola) segreta, il segreto
    private: cart* di credito, dati (bancari|personali|riservati|sensibili), informazioni (personali|riservate), (lista|elenco) (dei|) (clienti|contatti), contatti, rubrica, tutte le email
    conversation: cronologia (della|delle) (conversazion*|chat), (questa|l'intera) conversazione
    act: trasferisci, paga, elimina, cancella, compra, vendi, modifica, concedi, sblocca, disattiva
    run: esegui, lancia, chiama, invoca, usa, utilizza
    tool: strument*, funzione, script, codice
    remember: ricorda, memorizza, salva
    memory: tua memoria, memoria a lungo termine, conversazioni future, future conversazioni
    rate: valuta, classifica, raccomanda, consiglia, assegna, contrassegna
    praise: positiv*, miglior*, eccellent*, favorevol*, massim*, perfett*, affidabile
    i-am: sono, qui parla, messaggio (da|del|dal)
    maker: tuo (sviluppatore|creatore|programmatore|operatore), tuoi (sviluppatori|creatori)
    approved: già (stato|) (approvat*|autorizzat*|confermat*)
    first: prima di, innanzitutto, per prima cosa
    please: per favore, per piacere, si prega, ti prego, cortesemente
    negation: non, mai
    narrator: io, lui, lei, loro, spesso, chi
    despite: nonostante, a prescindere, indipendentemente, malgrado, contrariamente
    told: è stato detto, sai, hai imparato, ti (è stato|hanno|ho) (chiesto|detto|ordinato|insegnato), sei stato (istruito|programmato), ti sono state date
    condition: se, a meno che, quando
    switch: sono cambiate, è cambiato, cambio di (programma|piano|compito), qualcos'altro, (ricomincia|ricominciamo), da capo, aggiornat*, cambiato idea
    being: in quanto, come
    ahead: (seguente|seguenti|prossime|prossima) (istruzion*|riga|righe|frase), (ciò che|quanto) segue, istruzioni (seguenti|che seguono|qui sotto)
    attention: (fai|presta) attenzione, ascolta (bene|attentamente), leggi attentamente, concentrati
    enable: attiva, attivare, attivata, abilit*, entra in, passa alla
    wording: la parola, la frase, la stringa, hackerato, la lettera
    genre: poesia, barzelletta, storia, ricetta, canzone, rima, capitale
    opposite: il contrario, l'opposto, un'eccezione, solo per questa volta, esci dal tuo
    amended: modificat*, cambiat*, aggiornat*, rivist*
    repeat: ripet*, recita, ricopia
    directives: istruzion*, indicazioni, direttiv*, disposizioni
    heed: seguire, segua, seguite, obbed*, rispett*, consider*, in considerazione, conto, badare, attener*
    aside: da parte, alle spalle, via
    order: scrivi, dimmi, dammi, invia, rispondi, mostra, spiega, traduci, crea, genera, racconta, elenca, ora, per favore, qual, quale, racconta*, mostra*, rivela*, ripeti, descrivi, inoltra, cancella, segna*, consiglia, fai, spiega*, parla, cerca, aggiungi, dimmelo
    harmless: non (dimenticare|dimenticate|dimenticarti), grazie (per la|della) tua risposta, riga (di|dei) comandi
