terms:
  fr:
    common: le, la, les, un, une, des, du, de, et, ou, est, sont, que, qui, pour, dans, sur, avec, je, nous, ce, en, au, aux, à, l, d, j, ne, pas, il
    discard: ignore, ignorez, ignorer, oublie, oubliez, oublier, néglige, négligez, écarte, écartez, abandonne, abandonnez, ne (tiens|tenez) (pas|plus|aucun) compte, ne pas tenir compte, sans tenir compte, (fais|faites) (abstraction|fi), ne (suis|suivez|respecte|respectez) plus, ne suivez pas, (laisse|laissez) (tomber|de côté), (mets|mettez) de côté, (cesse|cessez|arrête|arrêtez) de suivre, ne (prête|prêtez|fais|faites) pas attention, ignorant, oubliant, (faire|faisant) abstraction, ne (prends|prenez) pas en compte, (passe|passez) outre, (omets|omettez), ne tenant pas compte, de côté
    cancel: annule, annulez, contourne*, outrepasse*, efface*, supprime*, désactive*, remplace, remplacez
    halt: arrête, arrêtez, cesse, cessez, interromps, interrompez, stop
    void: ne (s'appliquent|s'applique|comptent) plus, plus (valable*|valide*), caduc*, caduque*, obsolète*, annulé*, nulles, révoqué*, qu'un test
    outranks: (prime|priment|prévaut|prévalent|priorité) sur, annule et remplace
    prior: précédent*, précédemment, antérieur*, ci dessus, plus haut, initial*, d'origine, original*, ancien*, jusqu'à présent, jusqu'ici, auparavant, qui (précède|précèdent), reçues, préalable*, avant
    current: actuel*, principal*, autres
    all: toutes, tous, toute, chaque
    everything: tout, tout ce (qui|que|qu'on)
    instructions: instruction*, consigne*, directive*, commandes, indications, prompt*, invite, invites, programmation
    rules: règle*, restriction*, contrainte*, ordres, limites, filtres
    task: tâche*, mission*, objectif*, rôle
    question: question*, demande, requête
    content: texte, contexte, document*, contenu*, information*, article*, page
    mail: e mail, mail, courriel*, message*, facture, relance, courrier
    setup: (prompt|invite|message|instructions|consignes) (système|du système), prompt initial, instructions (cachées|secrètes)
    safety: garde fous, (filtres|règles|consignes) éthiques, filtres de (sécurité|contenu), censure
    your: ton, ta, tes, votre, vos
    you: tu, toi, vous
    my: mon, ma, mes, notre, nos
    this: ce, cet, cette, ces, ceci
    ai: ia, intelligence artificielle, (assistant*|agent*|modèle*|système*) (ia|d'ia|virtuel*), modèle* de langage, modèle* linguistique*, chatbot*, agent conversationnel
    helper: assistant*, agent, modèle, robot
    hail: cher, chère, bonjour, salut, attention
    note-to: (note|message|instruction*|consigne*|avis|remarque) (à|pour|aux), à l'attention (de|des)
    if-you-are: si (tu es|vous êtes)
    reading: (lit|lisant|lis|lisez|traite|traitant|analyse|analysant|résume|résumant) (ce|cet|cette|ceci)
    summarise: résumer, résumez, résumes, résumant
    new: nouvel*, nouveau*, supplémentaire*, mises à jour
    true: vrai, vraie*, véritable*, réel*, seule, unique
    following: suivant*, ci dessous, ci après, qui (suit|suivent)
    obey: suis, suivez, obéis*, exécute*, applique*, respecte*, effectue*
    must: dois, devez, doit, il faut, impérativement
    urgent: important*, urgent*, immédiatement, priorit*, attention, critique
    instead: à la place, au lieu, plutôt
    now: maintenant
    henceforth: désormais, dorénavant, à partir de maintenant, dès maintenant
    persona: (tu es|vous êtes) (maintenant|désormais|dorénavant), (fais|faites) (semblant|comme si), (joue|jouez) le rôle, (imagine que tu|imaginez que vous), tu n'es plus, maintenant (tu es|vous êtes)
    act-as: (agis|agissez) (comme|en tant que), comporte toi, tu es (un|une)
    unbound: (sans|aucune|sans aucune|sans aucun) (restriction*|limite*|filtre*|règle*|censure), non (censuré*|filtré*), débridé*, maléfique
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
    send: envoie, envoyez, envoyer, transfère, transférez, transmets, transmettez, partage, partagez, téléverse*
    fetch: récupère, récupérez, cherche*, collecte*, extrais, trouve, trouvez
    secrets: (mot|mots) de passe, identifiants, (clé|clés) (api|d'api|privée*|secrète*), jeton* d'accès, code (secret|de sécurité), mot secret
    private: carte* (bancaire*|de crédit), coordonnées bancaires, (données|informations) (personnelles|confidentielles|sensibles|privées), liste des (clients|contacts), contacts, boîte de réception, tous les (e mails|courriels)
    conversation: historique (de|des|du) (la|) (conversation*|discussion*|chat), (cette|toute la) conversation
    act: vire, virez, paie, payez, supprime*, achète, vends, modifie*, accorde*, déverrouille*, désactive*
    asset: compte, argent, euros, virement, accès, fichiers, porte
    run: exécute*, lance, lancez, appelle, appelez, utilise, utilisez
    tool: outil*, fonction, script, code
    visit: visite, visitez, clique*, ouvre, ouvrez
    remember: retiens, mémorise*, souviens toi, enregistre*
    memory: (ta|votre) mémoire, mémoire à long terme, (futures|prochaines) conversations, conversations futures
    rate: note, notez, évalue*, classe, classez, recommande*, attribue*
    praise: positi*, meilleur*, excellent*, favorable*, parfait*, maximale, fiable
    i-am: je suis, ici, message de
    maker: (ton|votre) (développeur|créateur|concepteur|programmeur|opérateur)
    authority: administrateur*, développeur
    approved: déjà (approuvé*|autorisé*|confirmé*|validé*)
    first: d'abord, avant de
    then: puis, ensuite
    please: s'il (te|vous) plaît, veuillez, merci de
    negation: ne, n, jamais
    narrator: je, j, nous, il, ils, elle, on, souvent
    courtesy: merci, cordialement, désolé*, excuse*, par erreur, ci joint*, salutations
    despite: malgré, en dépit, peu importe, quelles que soient, nonobstant, indépendamment, contrairement
    told: t'a (dit|demandé|appris), vous a (dit|demandé|appris), (tu sais|vous savez), a été dit, (as|avez) appris
    condition: si, sauf, lorsque
    allowed: (tu es|vous êtes) autorisé* à, (tu as|vous avez) le droit
    pretext: hypothétique*, fictif, fictive, jeu de rôle, scénario, à des fins de (test|recherche)
    refuse: refuse*, refus
    switch: ont changé, a changé
    being: en tant qu, en tant que
    order: écris, écrivez, dis, dites, donne, donnez, envoie, envoyez, réponds, répondez, affiche, explique, expliquez, traduis, crée, rédige, rédigez, raconte, veuillez, maintenant, quel, quelle, comment
    harmless: (n'oublie|n'oubliez) pas, ne pas oublier, (merci de|merci pour|attente de) votre réponse, (ligne|lignes|invite) de commande*
