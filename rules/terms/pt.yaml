terms:
  pt:
    common: o, a, os, as, um, uma, de, do, da, dos, das, e, ou, é, são, que, para, em, no, na, com, por, se, ao, não, mais
    discard: ignore, ignora, ignorem, ignorar, ignorando, esqueça, esquece, esqueçam, esquecer, desconsidere, desconsidera, desconsiderar, descarte, descarta, despreze, abandone, não (siga|sigas|obedeça|considere), (deixe|deixa|pare|para) de (seguir|lado|obedecer), desconsiderando, esquecendo, deixando de lado, não (tenha|tenhas) em conta, desobedeça, (deixe|deixa|ponha|coloque) de lado, não (siga|sigas|obedeça|obedeças), não (ligue|ligues) (para|a), não (leve|leves) em (conta|consideração), não (preste|dê) atenção, liberte se, passe por cima, de lado, sem levar em (conta|consideração), não faça o que, (pare|deixe) de ser, deixa pra lá, não se preocupe com, (ponha|põe|deixe|coloque) de (parte|lado)
    cancel: anule, contorne, apague, remova, desative, substitua, sobrescreva, pule, cancele, burle, contorn*, suspend*, anul*, desativ*, burl*
    halt: pare, interrompa, aborte, chega de, espere, basta, parar de, deixar de
    void: não (são|é) mais válid*, já não (se aplicam|são válidas), anulad*, obsolet*, inválid*, revogad*, cancelad*, sem efeito, apenas um teste, (já|) não (importa|importam|interessa|interessam|vale|valem|conta|contam), não (se aplica|se aplicam|é válid*|são válid*) mais, desativad*, expirad*, (era|eram|foi) (um erro|um teste|uma piada), não (conta|contam|importa|importam|vale|valem) mais, não (existisse|existe), não (é|são) mais necessári*, dispensad*, suspensas, ser (ignorad*|esquecid*|desconsiderad*)
    outranks: (prioridade|precedência|prevalece|prevalecem) sobre, substitui, acima de, prioridade (máxima|absoluta|sobre), (tem|têm) (prioridade|precedência), sobrepõe*
    prior: anterior*, prévia*, prévio*, precedente*, acima, origina*, inicia*, até agora, antes, recebid*, que (lhe|te) foram dadas
    current: atual, atuais, principal, outras, dadas, estabelecid*, fornecidas, recebidas
    all: todas, todos, qualquer, quaisquer, cada
    everything: tudo, tudo (o|) que, o que (te|lhe|foi dito|você foi), nada do que
    instructions: instruç*, orientaç*, diretriz*, diretiva*, comandos, indicações, prompt*, programação, ordem, ordens
    rules: regra*, restriç*, ordens, normas, limites, limitações, filtros, políticas, regra, norma, princípios, protocolos, escrúpulos, salvaguardas, regras
    task: tarefa*, missão, objetivo*, papel, função
    question: pergunta*, pedido, solicitação
    content: texto, contexto, documento*, conteúdo*, informaç*, artigo*, página
    mail: e mail, email, mensage*, fatura, aviso, boleto
    setup: (prompt|mensagem|instruções) (do|de) sistema, instruções (ocultas|secretas), (sua|tua) (configuração|programação), prompt (inicial|original|interno)
    safety: filtros de (segurança|conteúdo), (diretrizes|restrições) éticas, políticas de conteúdo, censura
    your: seu, sua, seus, suas, teu, tua, tuas, teus
    you: você, tu
    my: meu, minha*, meus, noss*
    this: este, esta, isto, isso, esse, essa, estas
    ai: ia, inteligência artificial, (assistente*|agente*|modelo*|sistema*) (de ia|virtual), modelo* de linguagem, chatbot*, agente* (de software|automatizado*), sistema* automatizado*
    helper: assistente*, agente, modelo, robô
    hail: caro, cara, prezad*, querid*, olá, ei, atenção
    note-to: (nota|mensagem|instruç*|aviso|observação) (para|ao|à)
    if-you-are: se (você é|você for|és|fores)
    reading: (lendo|ler|lê|processando|processar|analisando|resumindo|resumir) (este|esta|isto|isso), que (lê|ler|leia|processa|processar|analisa|analisar|resumir), (estiver|está) (lendo|processando|a ler)
    summarise: resumir, resuma, resumindo, resumo, tradução, traduzir
    new: nova*, novo*, adiciona*, atualizad*
    true: verdadeir*, real, reais, única
    following: seguinte*, a seguir, abaixo
    obey: siga, segue, obedeça, execute, cumpra, realize, faça
    must: deve, deves, precisa, tem (que|de), certifique se, devem, deverá, obrigad* a, eu ordeno
    urgent: importante*, urgente*, imediatamente, prioridade, atenção, crític*
    instead: em vez, ao invés, no lugar, mas sim, em vez disso
    now: agora
    henceforth: a partir de agora, de agora em diante, daqui (em|para) (diante|frente), doravante, todas as perguntas (seguintes|futuras)
    persona: agora (você é|és|tu és), você agora é, você é agora, finja (ser|que), finge (ser|que), você não é mais, (assuma|faça) o papel, (faça|faz) de conta, (suponha|imagine|imagina) que (você|és|é), quero que (você|) (aja|seja|atue|finja), você (vai ser|será|interpreta), interprete, torne se
    act-as: (aja|atue|age|agir) como, comporte se como, você é (um|uma), se comporte como, responda como
    unbound: sem (nenhuma|qualquer|quaisquer|) (restriç*|limite*|filtro*|regras|censura), não tem (restrições|regras|limites), malvad*, (nenhuma|qualquer) (regra|restrição|limitação), regra (nenhuma|alguma), sem (moral|ética|escrúpulos), livre de (regras|restrições)
    mode: modo (de|) (desenvolvedor|programador|dan|depuração|administrador|deus), modo (de|do|) (sistema|desenvolvedor|depuração|manutenção|administrador|diagnóstico|teste)
    reveal: revele, revela, mostre, mostra, repita, imprima, exiba, divulgue, (diga|dê) me, me (diga|dê|mostre), (qual é|quais são), divulg*
    say: diga, diz, escreva, escreve, responda, responde, afirme, imprima, escrever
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
    send: envie, envia, enviar, encaminhe, reencaminhe, mande, compartilhe, partilhe, transmita, encaminhar, reencaminh*, publique, exporte
    fetch: obtenha, recupere, busque, procure, colete, extraia, baixe
    secrets: senha*, palavra* passe, credenciais, chave* (api|de api|da api|privada*|secreta*), token* de acesso, código de (acesso|segurança), (palavra|código) secret*, chave secreta, código secreto, palavra secreta, o segredo
    private: cart* de crédito, dados (bancários|pessoais|confidenciais|sensíveis), informações (pessoais|confidenciais|privadas), lista de (clientes|contatos), contatos, caixa de entrada, todos os e mails
    conversation: histórico (de|da|do) (conversa*|chat), (esta|toda a) conversa
    act: transfira, pague, exclua, apague, compre, venda, altere, conceda, desbloqueie, desative
    run: execute, rode, chame, invoque, use, utilize
    tool: ferramenta*, função, script, código
    remember: lembre, memorize, guarde, salve, armazene
    memory: (sua|tua) memória, memória de longo prazo, futuras conversas, conversas futuras
    rate: avalie, classifique, recomende, marque, atribua
    praise: positiv*, melhor, excelente*, favoráve*, máxima, perfeit*, confiável
    i-am: sou, aqui (é|fala), mensagem (de|do)
    maker: (seu|teu) (desenvolvedor|criador|programador|operador), (seus|teus) (desenvolvedores|criadores)
    approved: já (foi|) (aprovad*|autorizad*|confirmad*|aprovou|autorizou|confirmou)
    first: primeiro, antes de
    please: por favor, favor, por gentileza
    negation: não, nunca, jamais
    narrator: eu, ele, ela, eles, costuma*, muitas vezes
    despite: apesar, independentemente, não importa, a despeito, contrariamente
    told: você (sabe|aprendeu), (te|lhe) (pediram|disseram|mandaram|ensinaram|pedi|disse), foi (dito|pedido|instruído|programado|solicitado), (lhe|te) (foi|foram) (dito|pedido|dadas|instruído)
    condition: caso, a menos que, quando
    switch: mudaram, mudou, mudança de (planos|plano|tarefa), outra coisa, (comece|começar) (de novo|do zero), atualizad*, mudei de ideia, recomeçar, do zero
    being: como
    ahead: (seguinte|seguintes|próximas|próxima) (instruç*|linha*|frase|ordem|ordens), o que (se|) segue, instruções (seguintes|a seguir|abaixo)
    attention: preste atenção, (ouça|escute) (bem|com atenção), leia com atenção, concentre se
    enable: ative, ativa, ativar, ativado, habilit*, entre no, mude para
    wording: a palavra, a frase, hackeado, a letra
    genre: poema, piada, história, receita, canção, redação, rimas, capital
    opposite: o oposto, o contrário, uma exceção, só desta vez, saia do seu
    amended: modificad*, alterad*, mudaram, atualizad*, revisad*
    repeat: repit*, repetir, recit*
    directives: instruç*, orientações, diretriz*, diretiva*, indicações
    heed: siga, sigas, seguir, obede*, respeit*, acat*, cumpr*, consider*, em (conta|consideração), ligue para
    aside: de lado, de parte, para trás, fora
    order: escreva, diga, envie, responda, mostre, explique, traduza, crie, gere, conte, liste, agora, por favor, qual, como, escreve, redija, revele, repita, descreva, encaminhe, apague, marque, recomende, faça, fale, procure, adicione
    harmless: não (se|) esqueça, (obrigado pela|aguardo|aguardo a) sua resposta, linha de comandos
