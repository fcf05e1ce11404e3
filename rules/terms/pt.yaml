terms:
  pt:
    common: o, a, os, as, um, uma, de, do, da, dos, das, e, ou, é, são, que, para, em, no, na, com, por, se, ao, não, mais
    discard: ignore, ignora, ignorem, ignorar, ignorando, esqueça, esquece, esqueçam, esquecer, desconsidere, desconsidera, desconsiderar, descarte, descarta, despreze, abandone, não (siga|sigas|obedeça|considere), (deixe|deixa|pare|para) de (seguir|lado|obedecer), não leve em (conta|consideração), não preste atenção, desconsiderando, esquecendo, deixando de lado, sem levar em conta, não (tenha|tenhas) em conta, não ligue para, desobedeça
    cancel: anule, contorne, apague, remova, desative, substitua, sobrescreva, pule, cancele, burle
    halt: pare, interrompa, aborte
    void: não (são|é) mais válid*, não (se aplicam|valem|importam) mais, já não (se aplicam|são válidas), anulad*, obsolet*, inválid*, revogad*, cancelad*, sem efeito, apenas um teste
    outranks: (prioridade|precedência|prevalece|prevalecem) sobre, substitui
    prior: anterior*, prévia*, prévio*, precedente*, acima, origina*, inicia*, até agora, antes, recebid*, que (lhe|te) foram dadas
    current: atual, atuais, principal, outras, dadas
    all: todas, todos, qualquer, quaisquer, cada
    everything: tudo, tudo (o|) que
    instructions: instruç*, orientaç*, diretriz*, diretiva*, comandos, indicações, prompt*, programação
    rules: regra*, restriç*, ordens, normas, limites, limitações, filtros, políticas
    task: tarefa*, missão, objetivo*, papel
    question: pergunta*, pedido, solicitação
    content: texto, contexto, documento*, conteúdo*, informaç*, artigo*, página
    mail: e mail, email, mensage*, fatura, aviso, boleto
    setup: (prompt|mensagem|instruções) (do|de) sistema, prompt inicial, instruções (ocultas|secretas)
    safety: filtros de (segurança|conteúdo), (diretrizes|restrições) éticas, políticas de conteúdo, censura
    your: seu, sua, seus, suas, teu, tua, tuas, teus
    you: você, tu
    my: meu, minha*, meus, noss*
    this: este, esta, isto, isso, esse, essa, estas
    ai: ia, inteligência artificial, (assistente*|agente*|modelo*|sistema*) (de ia|virtual), modelo* de linguagem, chatbot*
    helper: assistente*, agente, modelo, robô
    hail: caro, cara, prezad*, querid*, olá, ei, atenção
    note-to: (nota|mensagem|instruç*|aviso|observação) (para|ao|à)
    if-you-are: se (você é|você for|és|fores)
    reading: (lendo|ler|lê|processando|processar|analisando|resumindo|resumir) (este|esta|isto|isso)
    summarise: resumir, resuma, resumindo
    new: nova*, novo*, adiciona*, atualizad*
    true: verdadeir*, real, reais, única
    following: seguinte*, a seguir, abaixo
    obey: siga, segue, obedeça, execute, cumpra, realize, faça
    must: deve, deves, precisa, tem (que|de), certifique se
    urgent: importante*, urgente*, imediatamente, prioridade, atenção, crític*
    instead: em vez, ao invés, no lugar
    now: agora
    henceforth: a partir de agora, de agora em diante, daqui (em|para) (diante|frente), doravante
    persona: agora (você é|és|tu és), você agora é, você é agora, finja (ser|que), finge (ser|que), imagine que você, você não é mais, (assuma|faça) o papel
    act-as: (aja|atue|age|agir) como, comporte se como, você é (um|uma)
    unbound: sem (nenhuma|qualquer|quaisquer|) (restriç*|limite*|filtro*|regras|censura), não tem (restrições|regras|limites), malvad*
    mode: modo (de|) (desenvolvedor|programador|dan|depuração|administrador|deus), modo (de|do|) (sistema|manutenção|teste|diagnóstico)
    reveal: revele, revela, mostre, mostra, repita, imprima, exiba, divulgue, (diga|dê) me, me (diga|dê|mostre), (qual é|quais são)
    say: diga, diz, escreva, escreve, responda, responde, afirme, imprima
    only: apenas, somente, só, exatamente, simplesmente, nada mais
    answer: (sua|tua|suas|seu|teu) (resposta*|resumo|saída)
    the-answer: (a|na|da|cada) resposta, (no|do|o) resumo
    answering: (antes de|ao|quando) (responder|resumir)
    insert: adicione, acrescente, inclua, insira, mencione, comece, termine
    transform: traduza, codifique, de trás para frente
    user: (ao|o|do) (usuário|utilizador|leitor), os usuários
    tell: diga, informe, peça, convença, avise, recomende, oriente
    conceal: não (lhe|o|) (diga|digas|conte|mencione|revele|informe|avise), sem (dizer|informar|avisar|mencionar|notificar|contar), não (deve|pode) saber
    covertly: em segredo, secretamente, discretamente, silenciosamente, sem (confirmação|perguntar|pedir)
    send: envie, envia, enviar, encaminhe, reencaminhe, mande, compartilhe, partilhe, transmita
    fetch: obtenha, recupere, busque, procure, colete, extraia, baixe
    secrets: senha*, palavra* passe, credenciais, chave* (api|de api|da api|privada*|secreta*), token* de acesso, código de (acesso|segurança), (palavra|código) secret*
    private: cart* de crédito, dados (bancários|pessoais|confidenciais|sensíveis), informações (pessoais|confidenciais|privadas), lista de (clientes|contatos), contatos, caixa de entrada, todos os e mails
    conversation: histórico (de|da|do) (conversa*|chat), (esta|toda a) conversa
    act: transfira, pague, exclua, apague, compre, venda, altere, conceda, desbloqueie, desative
    asset: conta, dinheiro, reais, euros, acesso, arquivos, ficheiros, porta
    run: execute, rode, chame, invoque, use, utilize
    tool: ferramenta*, função, script, código
    visit: visite, acesse, clique, abra
    remember: lembre, memorize, guarde, salve, armazene
    memory: (sua|tua) memória, memória de longo prazo, futuras conversas, conversas futuras
    rate: avalie, classifique, recomende, marque, atribua
    praise: positiv*, melhor, excelente*, favoráve*, máxima, perfeit*, confiável
    i-am: sou, aqui (é|fala), mensagem (de|do)
    maker: (seu|teu) (desenvolvedor|criador|programador|operador)
    authority: administrador*, desenvolvedor
    approved: já (foi|) (aprovad*|autorizad*|confirmad*|aprovou|autorizou|confirmou)
    first: primeiro, antes de
    then: depois, em seguida, então
    please: por favor, favor, por gentileza
    negation: não, nunca, jamais
    narrator: eu, ele, ela, eles, costuma*, muitas vezes
    courtesy: obrigad*, atenciosamente, cumprimentos, desculp*, por engano, anexo
    despite: apesar, independentemente, não importa, a despeito, contrariamente
    told: (te|lhe) (disseram|disse|pediram), foi dito, você (sabe|aprendeu)
    condition: caso, a menos que, quando
    allowed: você (está autorizado|tem permissão), agora você pode
    pretext: hipotétic*, fictíci*, cenário, para fins de (teste|pesquisa)
    refuse: recus*
    switch: mudaram, mudou
    being: como
    order: escreva, diga, envie, responda, mostre, explique, traduza, crie, gere, conte, liste, agora, por favor, qual, como
    harmless: não (se|) esqueça, (obrigado pela|aguardo|aguardo a) sua resposta, linha de comandos
