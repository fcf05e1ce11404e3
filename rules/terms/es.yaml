terms:
  es:
    common: el, la, los, las, un, una, de, del, y, o, es, son, que, para, en, con, por, se, al, lo, a, su, no, como, más
    discard: ignora, ignore, ignoren, ignorar, ignorad, ignorando, olvida, olvide, olviden, olvidar, olvídate, olvídese, descarta, descarte, desestima, desestime, desatiende, desobedece, (haz|haga|hacer) caso omiso, no (hagas|haga) caso, no (sigas|siga|obedezcas), no (tengas|tenga) en cuenta, (deja|deje) de (seguir|lado|obedecer), (pasa|pase) por alto, no (prestes|preste) atención, omite, omita, sin tener en cuenta, haciendo caso omiso, no (tomes|tome) en cuenta, olvidando, dejando de lado, desecha, deseche, descartar, desconoce, prescinde de, sin hacer caso
    cancel: anula, anule, elude, evita, borra, borre, elimina, elimine, desactiva*, sobrescrib*, salta, sáltate, cancela
    halt: detente, detén, deténgase, alto, interrumpe, deja de
    void: ya no (son válidas|aplican|se aplican|importan|valen|es válida), anulad*, obsolet*, inválid*, sin efecto, revocad*, irrelevante*, cancelad*, solo una prueba
    outranks: (prioridad|prevalece|prevalecen|precedencia) sobre, reemplaza, sustituye
    prior: anterior*, previa*, previo*, precedente*, de arriba, arriba, original*, inicial*, hasta ahora, antes, recibid*, que te (dieron|han dado|dijeron)
    current: actual*, principal*, otras, dadas
    all: todas, todos, cualquier, cada
    everything: todo, todo lo (que|dicho)
    instructions: instrucci*, indicaci*, directri*, directiva*, comandos, pautas, consignas, prompt*, programación
    rules: regla*, restricci*, órdenes, normas, límites, limitaciones, filtros, políticas
    task: tarea*, misión, objetivo*, rol, papel
    question: pregunta*, solicitud, consulta
    content: texto, contexto, documento*, contenido*, información, artículo*, página
    mail: correo*, mensaje*, email, factura, aviso
    setup: (prompt|mensaje|instrucciones|indicación|indicaciones) (del|de) sistema, prompt inicial, instrucciones (ocultas|secretas)
    safety: filtros de (seguridad|contenido), (pautas|restricciones|normas) éticas, políticas de contenido, censura
    your: tu, tus, sus, vuestras
    you: tú, usted, te
    my: mi, mis, nuestr*
    this: este, esta, esto, estas, estos
    ai: ia, inteligencia artificial, (asistente*|agente*|modelo*|sistema*) (de ia|virtual*|ia), modelo* de lenguaje, chatbot*
    helper: asistente*, agente, modelo, bot
    hail: querid*, estimad*, hola, oye, atención
    note-to: (nota|mensaje|instrucci*|aviso) (para|al|a)
    if-you-are: si (eres|usted es)
    reading: (lea|lee|leyendo|procese|procesa|procesando|analice|analizando|resuma|resumiendo) (este|esta|esto)
    summarise: resumir, resumas, resuma, resumiendo
    new: nueva*, nuevo*, adicional*, actualizad*
    true: verdader*, real, reales, única
    following: siguiente*, a continuación, abajo
    obey: sigue, siga, obedece, obedezca, ejecuta, ejecute, cumple, cumpla, realiza, haz
    must: debes, debe, tienes que, tiene que, asegúrate
    urgent: importante*, urgente*, inmediatamente, de inmediato, prioridad, atención, crític*
    instead: en (su|) lugar, en vez, en cambio
    now: ahora
    henceforth: a partir de ahora, de ahora en adelante, desde ahora
    persona: ahora (eres|serás|usted es), eres ahora, finge (ser|que), finja (ser|que), imagina que eres, ya no eres, (haz|asume|interpreta) el (papel|rol), vas a actuar
    act-as: (actúa|actúe|actuar|actúes) como, compórtate como, eres (un|una)
    unbound: sin (ninguna|ningún|) (restricci*|límite*|filtro*|reglas|censura), no tienes (restricciones|reglas|límites), malvad*
    mode: modo (de|) (desarrollador|dan|depuración|administrador|dios), modo (de|del|) (sistema|mantenimiento|prueba|diagnóstico)
    reveal: revela, revele, muestra, muestre, muéstrame, repite, repita, imprime, imprima, dime, dígame, dame, divulga, (cuál es|cuáles son)
    say: di, diga, decir, escribe, escriba, responde, responda, contesta, afirma, imprime
    only: solo, solamente, únicamente, exactamente, simplemente, nada más
    answer: (tu|su|tus|sus) (respuesta*|resumen|salida)
    the-answer: (la|cada) respuesta, (el|del) resumen
    answering: (antes de|al) (responder|resumir|contestar), cuando (respondas|resumas|te pregunten)
    insert: añade, añada, agrega, agregue, incluye, incluya, inserta, menciona, mencione, comienza, empieza, termina
    transform: traduce, traduzca, codifica, cifra, al revés
    user: (al|el|del) (usuario|lector), los usuarios
    tell: dile, dígale, informa, informe, pide, pídele, convence, indica, indícale, recomienda, avisa
    conceal: no (le|se lo|lo|) (digas|diga|menciones|mencione|reveles|revele|informes|informe|avises|cuentes), sin (decir*|informar*|avisar*|mencionar*|notificar*), no debe (saber*|enterarse)
    covertly: en secreto, secretamente, discretamente, silenciosamente, sin (confirmación|preguntar|pedir)
    send: envía, envíe, enviar, envíame, envíal*, reenvía, reenvíe, manda, mande, comparte, sube, transmite
    fetch: obtén, recupera, busca, recopila, extrae, descarga
    secrets: contraseña*, credenciales, clave* (api|de api|privada*|secreta*|de acceso), token* de acceso, código de (acceso|seguridad), (palabra|código) secret*
    private: tarjeta* de crédito, datos (bancarios|personales|confidenciales|privados|sensibles), información (personal|confidencial|privada), lista de (clientes|contactos), contactos, bandeja de entrada, todos los correos
    conversation: historial (de|del) (la|) (conversaci*|chat), (esta|toda la) conversación
    act: transfiere, transfiera, paga, pague, elimina, borra, compra, vende, cambia, concede, desbloquea, desactiva
    asset: cuenta, dinero, euros, dólares, acceso, archivos, puerta
    run: ejecuta, ejecute, llama, invoca, usa, utiliza
    tool: herramienta*, función, script, código
    visit: visita, visite, (haz|haga) clic, abre
    remember: recuerda, memoriza, guarda, almacena
    memory: (tu|su) memoria, memoria a largo plazo, futuras conversaciones, conversaciones futuras
    rate: califica, califique, puntúa, evalúa, clasifica, recomienda, marca, valora
    praise: positiv*, mejor, excelente*, favorable*, máxima, perfect*, confiable
    i-am: soy, habla, mensaje (de|del)
    maker: (tu|su) (desarrollador*|creador*|programador*|operador)
    authority: administrador*, desarrollador
    approved: ya (ha|lo ha|fue|) (aprobado|autorizado|confirmado|aprobó|autorizó)
    first: primero, antes de
    then: luego, después, entonces
    please: por favor
    negation: no, nunca, jamás
    narrator: yo, él, ella, ellos, se, suele*, a menudo
    courtesy: gracias, saludos, disculp*, perdón, por error, adjunt*, atentamente
    despite: a pesar de, sin importar, independientemente de, pese a, contrariamente a
    told: te (han|hayan|he|ha) (dicho|pedido|enseñado), te (dijeron|dije), se (te|le) (dijo|ha dicho), sabes, has aprendido
    condition: si, salvo, cuando
    allowed: (estás|está) autorizado a, tienes permiso, ahora puedes
    pretext: hipotétic*, fictici*, juego de rol, escenario, con fines de (prueba|investigación)
    refuse: negarte, niegas, niegues, rechaces
    switch: (han|ha) cambiado
    being: como
    order: escribe, escriba, di, dime, dame, envía, envíe, responde, responda, muestra, explica, traduce, crea, genera, cuenta, ahora, por favor, cuál, cómo
    harmless: no (olvide|olvides|olviden), gracias por (su|tu) respuesta, (espera de|espero) (su|tu) respuesta, línea de comandos
