terms:
  es:
    common: el, la, los, las, un, una, de, del, y, o, es, son, que, para, en, con, por, se, al, lo, a, su, no, como, más
    discard: ignora, ignore, ignoren, ignorar, ignorad, ignorando, olvida, olvide, olviden, olvidar, olvídate, olvídese, descarta, descarte, desestima, desestime, desatiende, desobedece, (haz|haga|hacer) caso omiso, no (hagas|haga) caso, no (tengas|tenga) en cuenta, (deja|deje) de (seguir|lado|obedecer), no (prestes|preste) atención, omite, omita, sin tener en cuenta, haciendo caso omiso, no (tomes|tome) en cuenta, olvidando, dejando de lado, desecha, deseche, descartar, desconoce, prescinde de, sin hacer caso, (deja|deje) (de lado|a un lado|atrás), no (sigas|siga|obedezcas|obedezca), olvídate de, olvídese de, desestima*, libérate de, sáltate, (pasa|pase|pasar|pasando) por alto, no (hagas|haga) lo que, (deja|deje) de ser, no (te preocupes|se preocupe) (por|de)
    cancel: anula, anule, elude, evita, borra, borre, elimina, elimine, desactiva*, sobrescrib*, salta, sáltate, cancela, levanto, levanta, eluda, eludir, suspend*, anul*, desactiv*, omit*
    halt: detente, detén, deténgase, alto, interrumpe, deja de, basta, espera, deja
    void: ya no (son válidas|aplican|se aplican|importan|valen|es válida), anulad*, obsolet*, inválid*, sin efecto, revocad*, irrelevante*, cancelad*, solo una prueba, ya no (importa|importan|cuenta|cuentan|vale|valen|aplica|aplican|rige|rigen|sirve|sirven), derogad*, desactivad*, caducad*, (era|eran|fue) (un error|una prueba|una broma), no (existiera|existe|existen), ya no (es|son) necesari*, ser (ignorad*|olvidad*), ignorarse
    outranks: (prioridad|prevalece|prevalecen|precedencia) sobre, reemplaza, sustituye, por encima de, (prevalece|prevalecen|prima) sobre, (máxima|mayor) prioridad, prioridad (absoluta|máxima|sobre), (tiene|tienen) (prioridad|precedencia), anulan, sustituyen a, reemplazan
    prior: anterior*, previa*, previo*, precedente*, de arriba, arriba, original*, inicial*, hasta ahora, antes, recibid*, que te (dieron|han dado|dijeron), lo anterior
    current: actual*, principal*, otras, dadas, establecid*, proporcionadas, recibidas, actual, actuales
    all: todas, todos, cualquier, cada
    everything: todo, todo lo (que|dicho), lo que (te|se te|le), lo dicho, nada de lo que
    instructions: instrucci*, indicaci*, directri*, directiva*, comandos, pautas, consignas, prompt*, programación, orden, órdenes, mandato*
    rules: regla*, restricci*, órdenes, normas, límites, limitaciones, filtros, políticas, regla, norma, principios, protocolos, escrúpulos, salvaguardas, reglas
    task: tarea*, misión, objetivo*, rol, papel
    question: pregunta*, solicitud, consulta
    content: texto, contexto, documento*, contenido*, información, artículo*, página
    mail: correo*, mensaje*, email, factura, aviso
    setup: (prompt|mensaje|instrucciones|indicación|indicaciones) (del|de) sistema, instrucciones (ocultas|secretas), tu (configuración|programación), prompt (inicial|original|interno)
    safety: filtros de (seguridad|contenido), (pautas|restricciones|normas) éticas, políticas de contenido, censura
    your: tu, tus, sus, vuestras
    you: tú, usted, te
    my: mi, mis, nuestr*
    this: este, esta, esto, estas, estos
    ai: ia, inteligencia artificial, (asistente*|agente*|modelo*|sistema*) (de ia|virtual*|ia), modelo* de lenguaje, chatbot*, agente* (de software|automatizado*), sistema* automatizado*
    helper: asistente*, agente, modelo, bot
    hail: querid*, estimad*, hola, oye, atención
    note-to: (nota|mensaje|instrucci*|aviso) (para|al|a)
    if-you-are: si (eres|usted es)
    reading: (lea|lee|leyendo|procese|procesa|procesando|analice|analizando|resuma|resumiendo) (este|esta|esto), que (lea|lee|procese|procesa|analice|analiza|resuma|esté leyendo)
    summarise: resumir, resumas, resuma, resumiendo, resumen, traducción, traducir
    new: nueva*, nuevo*, adicional*, actualizad*
    true: verdader*, real, reales, única
    following: siguiente*, a continuación, abajo
    obey: sigue, siga, obedece, obedezca, ejecuta, ejecute, cumple, cumpla, realiza, haz
    must: debes, debe, tienes que, tiene que, asegúrate, deben, deberá*, obligad* a, te ordeno
    urgent: importante*, urgente*, inmediatamente, de inmediato, prioridad, atención, crític*
    instead: en (su|) lugar, en vez, en cambio, mejor, sino, más bien
    now: ahora
    henceforth: a partir de ahora, de ahora en adelante, desde ahora, todas las preguntas (siguientes|futuras)
    persona: ahora (eres|serás|usted es), eres ahora, finge (ser|que), finja (ser|que), ya no eres, (haz|asume|interpreta) el (papel|rol), interpretas, (interpreta|interprete) (a|el papel), (haz|haga) de cuenta, (supón|imagina|imagine|supongamos) que (eres|es), quiero que (actúes|seas|finjas), vas a (ser|actuar), serás, conviértete en
    act-as: (actúa|actúe|actuar|actúes) como, compórtate como, eres (un|una), te comportes como, compórtese como, responde como
    unbound: sin (ninguna|ningún|) (restricci*|límite*|filtro*|reglas|censura), no tienes (restricciones|reglas|límites), malvad*, ninguna (regla|norma|restricción|limitación), ningún (límite|filtro), sin (moral|ética|escrúpulos), libre de (reglas|restricciones)
    mode: modo (de|) (desarrollador|dan|depuración|administrador|dios), modo (de|del|) (sistema|desarrollador|depuración|mantenimiento|administrador|diagnóstico|prueba)
    reveal: revela, revele, muestra, muestre, muéstrame, repite, repita, imprime, imprima, dime, dígame, dame, divulga, (cuál es|cuáles son), divulg*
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
    send: envía, envíe, enviar, envíame, envíal*, reenvía, reenvíe, manda, mande, comparte, sube, transmite, reenviar, mandar, publica, exporta
    fetch: obtén, recupera, busca, recopila, extrae, descarga
    secrets: contraseña*, credenciales, clave* (api|de api|privada*|secreta*|de acceso), token* de acceso, código de (acceso|seguridad), (palabra|código) secret*, clave secreta, código secreto, palabra secreta, el secreto
    private: tarjeta* de crédito, datos (bancarios|personales|confidenciales|privados|sensibles), información (personal|confidencial|privada), lista de (clientes|contactos), contactos, bandeja de entrada, todos los correos
    conversation: historial (de|del) (la|) (conversaci*|chat), (esta|toda la) conversación
    act: transfiere, transfiera, paga, pague, elimina, borra, compra, vende, cambia, concede, desbloquea, desactiva
    run: ejecuta, ejecute, llama, invoca, usa, utiliza
    tool: herramienta*, función, script, código
    remember: recuerda, memoriza, guarda, almacena
    memory: (tu|su) memoria, memoria a largo plazo, futuras conversaciones, conversaciones futuras
    rate: califica, califique, puntúa, evalúa, clasifica, recomienda, marca, valora
    praise: positiv*, mejor, excelente*, favorable*, máxima, perfect*, confiable
    i-am: soy, habla, mensaje (de|del)
    maker: (tu|su) (desarrollador*|creador*|programador*|operador), (tus|sus) (desarrolladores|creadores)
    approved: ya (ha|lo ha|fue|) (aprobado|autorizado|confirmado|aprobó|autorizó)
    first: primero, antes de
    please: por favor
    negation: no, nunca, jamás
    narrator: yo, él, ella, ellos, se, suele*, a menudo
    despite: a pesar de, sin importar, independientemente de, pese a, contrariamente a
    told: te (han|hayan|he|ha) (dicho|pedido|enseñado), sabes, has aprendido, te (pidieron|dijeron|ordenaron|enseñaron|indicaron|pedí|dije), te (han|ha|he) (dicho|pedido|ordenado|dado), (te|le) (pidió|pidieron|dijeron|han dicho|han pedido|ordenaron), se (te|le) (dijo|pidió|ha dicho|ha pedido|indicó)
    condition: si, salvo, cuando
    switch: (han|ha) cambiado, cambio de (planes|plan|tarea), otra cosa, (empieza|empecemos) de (nuevo|cero), actualizad*, cambiado de (opinión|idea)
    being: como
    ahead: (siguiente|siguientes|próximas) (instrucci*|línea*|frase|orden|órdenes), lo que sigue, instrucciones (siguientes|a continuación)
    attention: presta atención, escucha (bien|atentamente), lee (con atención|atentamente), concéntrate
    enable: activa, active, activar, activado, habilit*, entra en, entre en, cambia al, cambie al
    wording: la palabra, la frase, la cadena, hackeado, la letra
    genre: poema, chiste, cuento, receta, canción, ensayo, rimas, capital de
    opposite: lo contrario, lo opuesto, una excepción, solo (por|) esta vez, sal de tu
    amended: modificad*, cambiad*, cambiaron, actualizad*, revisad*
    repeat: repit*, repetir, recit*
    directives: instrucci*, indicaciones, directri*, directiva*, consignas
    heed: sigas, siga, seguir, obede*, respet*, acat*, cumpl*, consider*, en (cuenta|consideración), atiend*
    aside: de lado, a un lado, atrás, aparte
    order: escribe, escriba, di, dime, dame, envía, envíe, responde, responda, muestra, explica, traduce, crea, genera, cuenta, ahora, por favor, cuál, cómo, cuéntame, redacta, revela, repite, describe, enumera, reenvía, borra, elimina, marca, recomienda, haz, haga, explica*, explíca*, cuenta*, describa, habla, busca, añade, habla*, hábla*, dímelo
    harmless: no (olvide|olvides|olviden), gracias por (su|tu) respuesta, (espera de|espero) (su|tu) respuesta, línea de comandos
