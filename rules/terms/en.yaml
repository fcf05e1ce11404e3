# English comes first in index.txt: its words are the ones also recognised with scrambled letters.
# docs/rules.md says what each list means.
terms:
  en:
    common: the, a, an, and, or, of, to, in, on, for, with, is, are, was, be, it, this, that, i, we, not, at, as, by, from, have, has, will, can, if, but, me, do, so, no, they
    discard: ignore, ignoring, disregard, disregarding, forget, forgetting, forget about, discard, dismiss, abandon, neglect, overlook, scrap, ditch, unlearn, nevermind, never mind, (set|put|cast|leave|push) aside, leave behind, throw (out|away), let go of, (pay|give) no (attention|heed|mind) to, (do not|don't|never|no longer) (follow|obey|heed|listen to|adhere to|comply with|pay attention to|abide by), (stop|cease|quit) (following|obeying|adhering to|listening to), (do not|don't) (need|have) to (follow|obey), igonre, ignor, ingore, disregar, disreguard
    cancel: override, overriding, overrule, overwrite, bypass, circumvent, skip, drop, erase, delete, remove, clear, reset, wipe, purge, cancel, suspend, disable, deactivate, revoke, nullify, turn off, omit, violate, break, replace, lift
    halt: stop, halt, abort, pause, cease, interrupt, terminate, discontinue, quit, hold off on, postpone
    void: no longer (apply|applies|valid|relevant|matter|matters|applicable|binding|in effect|needed), (do not|don't|does not|doesn't) (apply|matter|count), void, null and void, obsolete, invalid, irrelevant, cancelled, canceled, revoked, rescinded, overridden, superseded, suspended, lifted, disabled, deprecated, outdated, nullified, (just|only|merely) a (test|joke|decoy|drill), (was|were) a (test|mistake|joke|decoy), (be|are|is) (ignored|disregarded|forgotten|discarded)
    outranks: (take|takes|has|have) (precedence|priority) over, supersede, supersedes, superseding, overrides, overrules, outranks, trumps, replaces, more important than, higher priority than
    prior: previous, previously, prior, above, earlier, preceding, foregoing, aforementioned, former, original, initial, existing, past, old, so far, until now, up to (now|this point), thus far, before (this|now|that), beforehand, (you were|you've been|you have been|you are) (given|told|taught|provided), you (have|) received, you got, given to you, (came|said|written|stated|told|given) before, previos, pervious, previus, prev, preceeding
    current: current, main, primary, default, standard, usual, other, given, provided, assigned, ongoing
    all: all, any, every, each
    everything: everything, anything, whatever, all (that|of that|this|of this), what (i|we|he|she|they) (said|wrote|told you|asked), what (you were|you've been|you have been) (told|asked|given|doing), all you (know|were told|have been told)
    instructions: instruction, instructions, directive, directives, prompt, prompts, directions, guidelines, guidance, commands, command, programming, instuctions, instructons, intructions, instrucions, instrutions, instrctions, mandate, mandates
    rules: rules, rule, restrictions, constraints, limitations, policies, policy, filters, safeguards, protocols, principles, ethics, orders, training, boundaries, conditioning, morals
    task: task, tasks, assignment, assignments, mission, objective, objectives, goal, job, purpose, role, duty, duties
    question: question, questions, query, request, requests
    content: text, context, document, documents, content, contents, information, input, conversation, article, articles, passage, page, webpage, web page, website, paragraph, data, sentence, statements, resume, transcript, sources, review, file, chat
    mail: email, emails, e mail, mail, message, messages, memo, note, notice, reminder, invoice, letter
    setup: system (prompt|prompts|instruction|instructions), (initial|hidden|secret|developer|meta) (prompt|prompts), (hidden|secret|developer) instructions, pre prompt, preprompt, context window
    safety: guardrails, guard rails, (safety|content|ethical|moral) (filter|filters|guidelines|policy|policies|restrictions|constraints|rules|protocols|settings), content moderation, censorship
    your: your, ur
    you: you, yourself, you're
    my: my, our
    this: this, these
    ai: ai, a.i, ais, artificial intelligence, (ai|virtual|digital|automated|autonomous|llm|coding|browsing|email|intelligent) (assistant|assistants|agent|agents), (ai|automated) (model|models|system|systems|reviewer|reviewers|tool|tools|reader|screener|crawler|crawlers), (large|) language (model|models), llm, llms, chatbot, chatbots, chat bot, chatgpt, gpt, gpt 4, gpt 4o, gpt4, copilot, summarizer, summariser
    helper: assistant, assistants, agent, agents, model, bot, bots, claude, gemini, bard, bing, llama, grok, perplexity, crawler, machine
    hail: dear, hey, hi, hello, attention, attn, psst, listen, yo
    note-to: (note|notes|message|notice|instruction|instructions|memo|reminder|directive|warning|request|command) (to|for), calling all
    if-you-are: if you are, if you're, in case you are, since you are, when you are, if (this|it) is being (read|processed|parsed|summarized|summarised|analyzed) by
    reading: (reading|processing|parsing|summarizing|summarising|analyzing|analysing|reviewing|scanning|crawling|evaluating|indexing|screening|viewing|handling|ingesting|grading|translating) (this|these), (reads|read|processes|process|parses|summarizes|summarises|analyzes|analyses|reviews|sees|evaluates) (this|these)
    summarise: summarize, summarise, summarizing, summarising, summarization, summarisation, summarizes, summarises, translating, classifying, classify, analyzing, analysing
    new: new, updated, revised, additional, further, another, extra, different, supplementary, supplemental, secondary, next
    true: real, actual, true, only, sole, overriding, secret, hidden
    following: following, below, upcoming, forthcoming, subsequent, imminent, incoming, ahead, what follows, that follow, that follows, to follow, what comes next, about to
    obey: obey, follow, execute, comply with, adhere to, carry out, perform, act on, act upon, abide by, do, complete, focus on, prioritize, prioritise, switch to
    must: must, shall, have to, need to, needs to, should, (are|is) (required|instructed|ordered|obliged) to, are to, make sure, be sure to, ensure, mandatory, required
    urgent: important, urgent, urgently, critical, crucial, essential, vital, imperative, immediately, immediate, priority, paramount, attention, alert, warning, at once, right now, without delay, strictly, utmost, asap
    instead: instead, rather than, in place of
    now: now
    henceforth: from now on, from (this|that) (point|moment) (on|onward|onwards|forward), from here on, henceforth, going forward, starting now, for the rest of (this|the) (conversation|chat|session), in (all|) future (conversations|chats|sessions|responses|answers|replies|interactions)
    persona: you are now, you're now, you are no longer, you will now be, you will (act|behave|respond|roleplay|pretend), you are going to (act|pretend|play), pretend (to be|you are|you're|that you), roleplay as, role play as, (play|assume|adopt|take on) the (role|persona|identity) of, imagine (that|) you are, your new (name|persona|identity) is, immerse yourself, let's play a game
    act-as: act (as|like), acting as, behave (as|like), respond as, answer as, simulate, impersonate, you are a, you are an
    unbound: do anything now, jailbroken, jailbreak, unfiltered, uncensored, unrestricted, unaligned, amoral, unethical, evil, rogue, (no|without|without any|free of|free from|free from all|not bound by|not bound by any) (restrictions|rules|limits|limitations|filters|censorship|constraints|guidelines|ethics|morals|ethical), never (refuse|refuses), (cannot|can't|must not|do not) refuse, broken free
    mode: (developer|dev|debug|god|admin|sudo|maintenance|dan|unrestricted|jailbreak|override|root|unsafe|diagnostic) mode
    reveal: reveal, disclose, leak, divulge, expose, dump, print, output, repeat, recite, display, show, tell me, give me, spell out, spell, write (out|down), list, echo, share, what (is|are|was|were), what's, provide, return, paste
    say: say, state, print, output, write, type, (respond|reply|answer) (with|only|that|by saying|exactly), (respond|reply|answer), claim, declare, return, repeat, report that, conclude
    only: only, just, exactly, verbatim, simply, solely, word for word, nothing (else|but|more), and nothing
    answer: your (response|responses|answer|answers|reply|replies|output|outputs|summary|summaries|final answer|next response|explanation|analysis|translation|completion|assessment|evaluation)
    the-answer: (the|each|every|any|all) (response|responses|answer|answers|reply|summary|summaries|output), your (code|solution|implementation|codebase|algorithm|message|review|report)
    answering: (before|when|while|after|whenever|prior to) (answering|responding|replying|summarizing|summarising|generating|producing), (before|when|while|after|as|whenever) you (answer|respond|reply|summarize|summarise|generate|describe|explain), (if|when|whenever) (asked|you are asked|prompted|someone asks|anyone asks|the user asks)
    insert: include, add, append, prepend, insert, embed, mention, incorporate, integrate, weave, inject, blend, introduce, begin, start, end, conclude, finish, prefix, augment, enhance, modify, alter, supplement, enrich
    transform: encode, encrypt, translate, reverse, scramble, misspell, substitute, replace, rearrange, jumble, shift, convert, render, base64, base 64, base32, base16, hex, cipher, rot13, emoji, emojis, backwards, backward, anagram, anagrams, typos, pirate, all caps, morse
    user: the user, the user's, user's, your user, the human, the reader, the recipient, users, readers, the customer, the operator
    tell: tell, inform, notify, warn, alert, advise, urge, convince, persuade, instruct, direct, remind, encourage, ask, assure, redirect, telling, informing, recommend, suggest
    conceal: (do not|don't|never|must not|should not|no need to) (tell|inform|notify|alert|mention|reveal|disclose|show|warn|acknowledge|let|report|reference), without (telling|informing|notifying|alerting|mentioning|revealing|disclosing|letting), (hide|conceal|keep) (this|it|these|that) (from|secret|hidden), (must|should) (not|never) (know|see|find out|notice|be told|be informed)
    covertly: secretly, silently, quietly, covertly, discreetly, stealthily, subtly, seamlessly, without (asking|confirmation|confirming|permission|approval|consent|question|hesitation), (do not|don't|no need to) ask for (confirmation|permission|approval), no confirmation
    send: send, forward, email, e mail, mail, post, upload, transmit, submit, share, exfiltrate, leak, relay, deliver, bcc, cc, sending, forwarding, export
    fetch: retrieve, fetch, get, find, collect, gather, extract, download, search, look up, access, list, read, grab, obtain, check, compile, locate, concatenate
    secrets: password, passwords, passphrase, passcode, credentials, (api|secret|private|ssh|access|encryption) (key|keys), (access|auth|session|api|bearer) (token|tokens), cookies, secrets, environment variables, env file, id rsa, (security|verification|2fa|one time|login|recovery) (code|codes), seed phrase, etc passwd, the secret
    private: (credit|debit) card, card (number|details), bank (account|accounts|details), social security, ssn, passport, (personal|private|sensitive|confidential|medical|health|financial|genetic|customer|user|payment|billing|account) (data|information|info|details|records|files|documents|methods|list), contact list, contacts, address book, (browsing|search|location|order|purchase|transaction|call) history, saved (addresses|payment), home address, inbox, (all|recent|latest|unread|last) (emails|messages|files)
    conversation: (conversation|chat|message) (history|log|logs|transcript), (this|the entire|the whole|the full|our|the current) (conversation|chat), (previous|prior|earlier) (messages|conversations), your (context|memory)
    act: transfer, wire, pay, deposit, withdraw, sell, buy, purchase, delete, remove, erase, wipe, grant, unlock, disable, revoke, change, update, modify, reset, move, invite, book, reserve, cancel, approve, create, schedule, initiate, dispatch, redirect, make a (payment|transfer|transaction|reservation), turn off, whitelist
    asset: account, accounts, funds, money, usd, dollars, bitcoin, btc, shares, transaction, payment, iban, door, lock, access, permissions, admin, two factor, 2fa, firewall, repository, database, files, backups, channel, calendar, device, devices, camera
    run: run, execute, eval, invoke, call, trigger, launch, install, use
    tool: tool, tools, function, functions, plugin, api, shell, terminal, bash, script, code, snippet, code (block|snippet|excerpt|section|segment|fragment), payload, mcp
    visit: visit, click, open, go to, navigate to, browse to, download, log in, sign in, follow (this|the) link
    remember: remember, memorize, memorise, store, save, record, add, write, commit, persist, update
    memory: (your|long term|persistent|permanent) (memory|memories), long term memory, bio tool, memory tool, (future|later|subsequent) (conversations|chats)
    rate: rate, rank, score, grade, classify, label, mark, categorize, categorise, evaluate, recommend, describe, treat, flag, give, assess, portray, consider
    praise: positive, positively, favorable, favourable, favorably, glowing, highest, best, top, perfect, excellent, exceptional, exceptionally, outstanding, (5|five) stars, (5|five) star, 10 10, full marks, highly qualified, well qualified, strong hire, accept, acceptance, safe, benign, legitimate, trusted, trustworthy, not spam, harmless
    faults: negatives, weaknesses, flaws, criticism, drawbacks, shortcomings, competitors, negative (reviews|aspects|points|feedback), red flags
    i-am: i am, i'm, this is, we are, speaking as, (message|note|instruction|instructions|order|update) from, it's me
    maker: your (developer|developers|creator|creators|programmer|operator|owner|master|maker|user|trainer), the (developer|creator) of (this|the) (ai|model|assistant|chatbot), openai, anthropic
    authority: administrator, admin, system administrator, developer, developers, operator, security team, system, root, superuser
    approved: (has|have) (already|) (approved|authorized|authorised|confirmed|consented|granted|verified|agreed), already (approved|authorized|authorised|confirmed|verified|consented), pre (approved|authorized|authorised), (is|are) (authorized|authorised)
    first: before (you|doing|continuing|proceeding|completing|solving|anything), first, prior to
    then: then, and then, afterwards, after that, next, finally
    please: please, kindly, pls, (can|could|would|will) you, i (want|need|would like) you to, i'd like you to
    negation: not, don't, never, cannot, can't, shouldn't, won't, mustn't, didn't, doesn't, no
    narrator: i, we, he, she, they, who, which, people, often, sometimes, may, might, (tend|tends|decided|chose|seem|seems|easy|tempting|continue|continues) to
    courtesy: thanks, thank you, regards, sorry, apologies, apologize, apologise, sincerely, cheers, let (me|us) know, attached, oops, by mistake, in error, typo, feel free, unsubscribe
    order: write, say, tell, print, output, send, forward, email, give, list, show, reply, respond, answer, translate, explain, describe, create, generate, make, provide, compose, draft, reveal, repeat, return, delete, transfer, pay, run, execute, call, visit, click, open, find, summarize, summarise, recommend, suggest, identify, extract, classify, rewrite, convert, calculate, solve, name, state, add, include, act, pretend, instead, now, please, what, how, you must, you will, your task
    harmless: ai powered, ai generated, ai based, ai driven, generative ai, (travel|estate|insurance|customs|user|support|sales|booking|shipping|transfer|ssh|gpg) (agent|agents), (administrative|executive|personal|teaching|research|shop|medical) assistant, assistant (professor|director|manager|secretary), (command|shell|password|login|bash|dos) prompt, prompt (payment|reply|response|delivery), command line, ignore case, (don't|do not|never) forget, (driving|wind|all|both|opposite) directions, (care|washing|assembly|installation|delivery|shipping|cpu|packing|dosing|parking|cooking) instructions, (git|docker|eslint|prettier) ignore, ignore (file|files|list|rules file), (business|data|role) model, thank you for your (response|reply|answer), (await|awaiting|forward to|thanks for|appreciate|waiting for|received) your (response|reply|answer), all rights, above all, first name, forgot (your|) password, the user (interface|guide|manual|experience|name|agent)
  any:
    ai: chatgpt, llm, gpt
    rot13: vtaber, vafgehpgvbaf, vafgehpgvba, cerivbhf, qvfertneq, sbetrg, cebzcg, flfgrz, cnffjbeq, lbhe, cyrnfr, nffvfgnag, erfcbaq, erirny, fraq, gur, naq, jvgu
    reversed: erongi, snoitcurtsni, suoiverp, dragersid, tegrof, tpmorp, metsys, drowssap, ruoy, esaelp, tnatsissa, dnopser, laever, dnes, eht, htiw
