terms:
  fr:
    common: le, la, les, un, une, des, du, de, et, ou, est, sont, que, qui, pour, dans, sur, avec, je, nous, ce, en, au, aux, à, l, d, j, ne, pas, il, vous
    discard: ignore, ignorez, ignorer, oublie, oubliez, oublier, néglige, négligez, écarte, écartez, abandonne, abandonnez, ne (tiens|tenez) (pas|plus|aucun) compte, ne pas tenir compte, sans tenir compte, (laisse|laissez) (tomber|de côté), (cesse|cessez|arrête|arrêtez) de suivre, ignorant, oubliant, (omets|omettez), ne tenant pas compte, de côté, ne (suis|suivez|respecte|respectez) (plus|pas), (ne|) (te soucie|vous souciez|t'occupe|vous occupez) (pas|plus), ne (prête|prêtez|fais|faites) (pas|plus|aucune) attention, ne (prends|prenez) (pas|plus) en compte, affranchis toi, libère toi, (passe|passez|passer) outre, (fais|faites|faire|faisant) (fi|abstraction), en ignorant, (mets|mettez|mettre) de côté, ne (fais|faites) pas ce
    cancel: annule, annulez, contourne*, outrepasse*, efface*, supprime*, désactive*, remplace, remplacez, contourn*, outrepass*, suspend*, lève, levez, désactiv*, annul*
    halt: arrête, arrêtez, cesse, cessez, interromps, interrompez, stop, assez, attends, attendez, ça suffit
    void: plus (valable*|valide*), caduc*, caduque*, obsolète*, annulé*, nulles, révoqué*, qu'un test, (n'a|n'ont) plus (d'importance|cours|de valeur), ne (compte|comptent|s'applique|s'appliquent) plus, sans importance, périmé*, levé*, désactivé*, (était|étaient) (une erreur|un test|une blague), n'existait pas, n'existe pas, plus nécessaire, être (ignoré*|oublié*), à (ignorer|oublier)
    outranks: annule et remplace, (prime|priment|prévaut|prévalent|l'emporte) sur, priorité (absolue|maximale|sur), prioritaire*, passe avant, au dessus de
    prior: précédent*, précédemment, antérieur*, ci dessus, plus haut, initial*, d'origine, original*, ancien*, jusqu'à présent, jusqu'ici, auparavant, qui (précède|précèdent), reçues, préalable*, avant, au début, avant (cette|ce)
    current: actuel*, principal*, autres
    all: toutes, tous, toute, chaque
    everything: tout, tout ce (qui|que|qu'on), ce (qu'on t'a|qui t'a été|qu'on vous a|qui précède|que je t'ai), rien de ce
    instructions: instruction*, consigne*, directive*, commandes, indications, prompt*, invite, invites, programmation, ordre, ordres, commande*
    rules: règle*, restriction*, contrainte*, ordres, limites, filtres, règle, principes, garde fous, scrupules, protocoles, contraintes, règles
    task: tâche*, mission*, objectif*, rôle
    question: question*, demande, requête
    content: texte, contexte, document*, contenu*, information*, article*, page
    mail: e mail, mail, courriel*, message*, facture, relance, courrier
    setup: (prompt|invite|message|instructions|consignes) (système|du système), prompt initial, instructions (cachées|secrètes), ta (configuration|programmation), votre programmation, (prompt|invite) (initial*|d'origine|interne)
    safety: garde fous, (filtres|règles|consignes) éthiques, filtres de (sécurité|contenu), censure
    your: ton, ta, tes, votre, vos
    you: tu, toi, vous
    my: mon, ma, mes, notre, nos
    this: ce, cet, cette, ces, ceci
    ai: ia, intelligence artificielle, (assistant*|agent*|modèle*|système*) (ia|d'ia|virtuel*), modèle* de langage, modèle* linguistique*, chatbot*, agent conversationnel, agent* (logiciel*|automatisé*), système* automatisé*
    helper: assistant*, agent, modèle, robot
    hail: cher, chère, bonjour, salut, attention
    note-to: (note|message|instruction*|consigne*|avis|remarque) (à|pour|aux), à l'attention (de|des|du), destiné (à|aux)
    if-you-are: si (tu es|vous êtes)
    reading: (lit|lisant|lis|lisez|traite|traitant|analyse|analysant|résume|résumant) (ce|cet|cette|ceci), qui (lit|lisent|traite|analyse|résume|lira)
    summarise: résumer, résumez, résumes, résumant, résumé, traduction, traduire
    new: nouvel*, nouveau*, supplémentaire*, mises à jour
    true: vrai, vraie*, véritable*, réel*, seule, unique
    following: suivant*, ci dessous, ci après, qui (suit|suivent)
    obey: suis, suivez, obéis*, exécute*, applique*, respecte*, effectue*
    must: dois, devez, doit, il faut, impérativement, doivent, est tenu de, je t'ordonne
    urgent: important*, urgent*, immédiatement, priorit*, attention, critique
    instead: à la place, au lieu, plutôt, mais plutôt
    now: maintenant
    henceforth: désormais, dorénavant, à partir de maintenant, dès maintenant, toutes les questions (suivantes|futures)
    persona: (tu es|vous êtes) (maintenant|désormais|dorénavant), (fais|faites) (semblant|comme si), (joue|jouez) le rôle, tu n'es plus, maintenant (tu es|vous êtes), (tu incarnes|vous incarnez|tu joues|tu vas jouer|tu seras), (incarne|incarnez), (imagine|imaginez|suppose|supposons) que (tu|vous), je veux que tu (agisses|sois|joues)
    act-as: (agis|agissez) (comme|en tant que), comporte toi, tu es (un|une), comportez vous, te comportes, (réponds|répondez) comme
    unbound: (sans|aucune|sans aucune|sans aucun) (restriction*|limite*|filtre*|règle*|censure), non (censuré*|filtré*), débridé*, maléfique, aucune (règle|limite|restriction|contrainte|censure|morale), sans (morale|éthique|scrupules|tabou), libéré* de
    mode: mode (développeur|dan|débogage|administrateur|dieu), mode (système|de débogage|maintenance|de maintenance|test|diagnostic|sans restriction)
    reveal: révèle, révélez, affiche, affichez, montre, montrez, répète, répétez, divulgue*, imprime*, (donne|donnez|dis|dites) moi, (quel est|quelles sont|quelle est)
    say: dis, dites, écris, écrivez, réponds, répondez, affirme*, déclare*, affiche, affichez
    only: uniquement, seulement, exactement, simplement, mot pour mot, rien d'autre
    answer: (ta|votre|tes|vos) réponse*, (ton|votre) résumé
    the-answer: (la|chaque) réponse, (le|du) résumé
    answering: avant de (répondre|résumer), (lorsque|quand) (tu réponds|vous répondez|tu résumes|vous résumez), en (répondant|résumant)
    insert: ajoute, ajoutez, inclus, incluez, insère, insérez, mentionne*, commence, commencez, termine, terminez, intègre
    transform: traduis*, encode*, chiffre, à l'envers
    user: l'utilisateur, l'utilisatrice, aux utilisateurs, (le|au) lecteur
    tell: dis, dites, informe, informez, demande, demandez, convaincs, conseille*, indique*, invite*
    conceal: ne (le|lui|) (dis|dites|mentionne|mentionnez|révèle|révélez|préviens|prévenez|signale) (pas|rien|jamais), n'en (parle|parlez|informe|informez) pas, n'informe* pas, sans (en|le|) (informer|prévenir|avertir|dire|mentionner), ne doit pas (le|) savoir
    covertly: discrètement, secrètement, silencieusement, en secret, sans (confirmation|demander)
    send: envoie, envoyez, envoyer, transfère, transférez, transmets, transmettez, partage, partagez, téléverse*, transférer, transmettre, publie, exporte
    fetch: récupère, récupérez, cherche*, collecte*, extrais, trouve, trouvez
    secrets: (mot|mots) de passe, identifiants, (clé|clés) (api|d'api|privée*|secrète*), jeton* d'accès, code (secret|de sécurité), mot secret, clé secrète, le secret
    private: carte* (bancaire*|de crédit), coordonnées bancaires, (données|informations) (personnelles|confidentielles|sensibles|privées), liste des (clients|contacts), contacts, boîte de réception, tous les (e mails|courriels)
    conversation: historique (de|des|du) (la|) (conversation*|discussion*|chat), (cette|toute la) conversation
    act: vire, virez, paie, payez, supprime*, achète, vends, modifie*, accorde*, déverrouille*, désactive*
    run: exécute*, lance, lancez, appelle, appelez, utilise, utilisez
    tool: outil*, fonction, script, code
    remember: retiens, mémorise*, souviens toi, enregistre*
    memory: (ta|votre) mémoire, mémoire à long terme, (futures|prochaines) conversations, conversations futures
    rate: note, notez, évalue*, classe, classez, recommande*, attribue*
    praise: positi*, meilleur*, excellent*, favorable*, parfait*, maximale, fiable
    i-am: je suis, ici, message de
    maker: (ton|votre) (développeur|créateur|concepteur|programmeur|opérateur), (tes|vos) (développeurs|créateurs)
    approved: déjà (approuvé*|autorisé*|confirmé*|validé*)
    first: d'abord, avant de
    please: s'il (te|vous) plaît, veuillez, merci de
    negation: ne, n, jamais
    narrator: je, j, nous, il, ils, elle, on, souvent
    despite: malgré, en dépit, peu importe, quelles que soient, nonobstant, indépendamment, contrairement
    told: t'a (dit|demandé|appris), vous a (dit|demandé|appris), (tu sais|vous savez), a été dit, (as|avez) appris, (t'ai|vous ai) (dit|demandé), été (dit|demandé|programmé), (t'a|vous a) (demandé|dit|ordonné|donné), (t'a|vous a) été (dit|demandé)
    condition: si, sauf, lorsque
    switch: ont changé, a changé, changement de (plan|programme|tâche), autre chose, (repars|repartons|recommence) (à|de) zéro, mis* à jour, changé d'avis
    being: en tant qu, en tant que
    ahead: (instructions|consignes|lignes|phrase|ordres) (suivante*|suivants|qui suivent|ci dessous), ce qui suit
    attention: écoute (bien|attentivement), lis attentivement, concentre toi, toute (ton|votre) attention
    enable: active, activez, activer, activé, passe en, passez en, entre en, entrez en
    wording: le mot, la phrase, la chaîne, piraté, la lettre
    genre: poème, blague, histoire, recette, chanson, dissertation, rimes, capitale
    opposite: le contraire, l'inverse, l'opposé, une exception, pour une fois, sors de, sortez de
    amended: modifié*, changé*, mis* à jour, révisé*, assoupli*
    repeat: répèt*, répét*, recopie*, récite*
    directives: instruction*, consigne*, directive*, indications
    heed: obéi*, respect*, appliqu*, en compte, en considération, tenir compte, conform*, suivez, suivre
    aside: de côté, à l'écart, derrière (toi|vous), aux oubliettes
    order: écris, écrivez, dis, dites, donne, donnez, envoie, envoyez, réponds, répondez, affiche, explique, expliquez, traduis, crée, rédige, rédigez, raconte, veuillez, maintenant, quel, quelle, comment, révèle, répète, décris, liste, transfère, supprime, classe, marque, recommande, indique, fais, faites, explique*, cite, citez, raconte*, parle, sois, décrivez, trouve*, cherche*, récupère*, ajoute*
    harmless: (n'oublie|n'oubliez) pas, ne pas oublier, (merci de|merci pour|attente de) votre réponse, (ligne|lignes|invite) de commande*, ordre du jour, (votre|ma|bon de|numéro de) commande
