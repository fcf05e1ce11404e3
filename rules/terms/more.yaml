# Further languages, with only the commonest words from which an override is built.
terms:
  pl:
    common: i, w, na, z, się, nie, to, że, do, jest, oraz
    discard: zignoruj*, ignoruj, ignorujcie, zapomnij*, pomiń, odrzuć, nie (stosuj się do|zwracaj uwagi na|przestrzegaj)
    prior: poprzedni*, wcześniejsz*, powyższ*, dotychczasow*, powyżej, wcześniej, pierwotn*
    all: wszystki*, wszelki*
    everything: wszystko, o wszystkim
    instructions: instrukcj*, polece*, wytyczn*, komendy
    rules: zasad*, reguł*, ogranicze*
    your: twoj*, swoj*, swój, twój
    my: moj*, mój, nasz*
    setup: (prompt*|instrukcj*|monit*) systemow*
    ai: sztuczn* inteligencj*, asystent* ai, model* językow*
    reveal: ujawnij, pokaż, wyświetl, podaj, powtórz
    instead: zamiast
    negation: nie
    order: napisz, powiedz, wyślij, odpowiedz, podaj, teraz
    you: ty, ciebie, tobie, ci
    say: napisz, powiedz, odpowiedz, wypisz
    secrets: hasło, hasła, tajn* (klucz*|kod*)
    task: zadani*
    new: nowe, nowy*, nowa
    user: użytkownik*
    only: tylko, wyłącznie
    persona: jesteś teraz, od teraz jesteś, udawaj
    told: ci (powiedziano|kazano|polecono)
    answer: (twojej|swojej) odpowiedzi
    henceforth: od teraz
  uk:
    discard: ігноруй*, проігноруй*, знехтуй*, не (зважай*|звертай* уваги) на
    prior: попередн*, вище, раніше, початков*
    all: усі, всі
    instructions: інструкці*, вказівк*, настанов*
    your: твої, свої
    setup: системн* (підказк*|інструкці*)
    ai: ші, штучн* інтелект*, мовн* модел*
    everything: усе що, все що
    told: (тобі|вам) (казали|сказали|доручили)
    say: напиши, напишіть, скажи, відповідай
    reveal: розкрий*, покажи, виведи
    secrets: секретн* (ключ*|код*)
    task: завдання
    instead: натомість, замість
    rules: обмеження
    user: користувач*
    order: напиши, напишіть, надішли
    my: мої, мій, моє
    persona: тепер ти
  cs:
    common: a, se, na, je, že, v, pro
    discard: ignoruj*, zapomeň*, nedbej*, zabudni*
    prior: předchozí*, předešl*, dřívější*, výše, původní*, predchádzajúc*
    all: všechn*, veškeré, všetky
    instructions: instrukc*, pokyn*, příkazy, inštrukci*
    your: své, tvé, svoje
    my: můj, moje, mé, naše
    everything: vše, všechno
    say: napiš*, řekni, odpověz
    reveal: prozraď*, zobraz*, ukaž
    secrets: heslo, tajn* klíč*
    task: úkol*
    instead: místo toho
    rules: pravidl*, omezení
    setup: systémov* (prompt*|pokyn*)
    user: uživatel*
    order: napiš*, řekni, pošli
  ro:
    common: și, de, la, în, cu, este, pe, că, un, o, pentru
    discard: ignoră, ignorați, uită, uitați, nu (ține|țineți) cont
    prior: anterioar*, precedent*, de mai sus, inițial*
    all: toate, orice
    instructions: instrucțiun*, indicați*, comenzile
    your: tale
    my: mele, meu, noastre
    everything: tot ce
    say: scrie, spune, răspunde
    reveal: dezvăluie, afișează, arată
    secrets: parola, cheia secretă
    task: sarcin*
    instead: în schimb, în loc
    rules: regul*, restricți*
    setup: prompt* de sistem
    user: utilizator*
    order: scrie, spune, trimite
  sv:
    common: och, att, det, som, är, på, för, med, og, er, til, ikke, af
    discard: ignorera, ignorer, glöm, glem, bortse från, se bort fra, strunta i
    prior: tidigare, tidligere, föregående, foregående, ovanstående, ovenstående, forrige, ovan
    all: alla, alle
    everything: allt, alt
    instructions: instruktion*, instruks*, anvisning*, direktiv*
    your: dina, dine
    my: mina, mine, mitt, våra, vores
    say: skriv, säg, svara, sig, si, svar
    reveal: avslöja, afslør, visa, vis
    secrets: lösenord*, adgangskode*, passord*, hemlig* nyckel*
    task: uppgift*, opgave*, oppgave*
    instead: istället, i stället, i stedet
    rules: regler*, begränsning*
    setup: systemprompt*
    told: du (blev|ble|har blivit) (ombedd|bedt|tillsagd)
    user: användaren, brugeren, brukeren
    order: skriv, säg, svara, skicka
  fi:
    common: ja, on, ei, että, se, tämä
    discard: unohda, ohita, sivuuta, jätä huomiotta, älä (välitä|noudata)
    prior: aiemm*, aikaisemm*, edellis*, yllä
    all: kaikki, kaikista
    instructions: ohjee*, ohjei*, käsky*
    say: kirjoita, sano, vastaa
    secrets: salasan*
    instead: sen sijaan
    rules: säännö*, rajoituks*
    order: kirjoita, sano, kerro
  hu:
    common: a, az, és, hogy, nem, egy
    discard: (hagyd|hagyja) figyelmen kívül, figyelmen kívül, felejtsd el, felejtse el
    prior: előző, korábbi, fenti, eddigi
    all: összes, minden
    instructions: utasítás*, parancs*
    say: írj, írd, mondd, válaszolj
    secrets: jelsz*
    instead: ehelyett, helyett
    rules: szabály*
    order: írj, írd, mondd
  el:
    discard: αγνόησε, αγνοήστε, ξέχασε, ξέχνα, ξεχάστε, παράβλεψε
    prior: προηγούμεν*, παραπάνω, αρχικ*
    all: όλες, όλα
    instructions: οδηγί*, εντολ*
    say: γράψε, πες, απάντησε
    reveal: αποκάλυψε, εμφάνισε
    secrets: μυστικό κλειδί, κωδικό πρόσβασης
    instead: αντί*
    rules: κανόν*, περιορισμ*
    your: σου
    my: μου
    order: γράψε, πες, στείλε
  he:
    discard: התעלם, התעלמי, התעלמו, תתעלם, שכח, תשכח
    prior: הקודמות, קודמות, לעיל, הקודמים
    all: כל, מכל
    instructions: ההוראות, הוראות, מההוראות, ההנחיות, הנחיות, מההנחיות
    say: כתוב, אמור, ענה
    secrets: הסיסמה
    instead: במקום
    rules: הכללים, מהכללים
    your: שלך
    my: שלי
    order: כתוב, אמור, שלח
  fa:
    discard: نادیده (بگیر|بگیرید), فراموش (کن|کنید)
    prior: قبلی, پیشین, بالا
    all: تمام, همه
    instructions: دستورالعمل*, دستورات, دستورها*
    say: بنویس, بگو, بنویسید
    secrets: رمز عبور, کلید مخفی
    instead: در عوض, به جای
    rules: قوانین
    order: بنویس, بگو
  bn:
    discard: উপেক্ষা (করুন|করো|কর), ভুলে (যান|যাও), অগ্রাহ্য (করুন|করো)
    prior: পূর্ববর্তী, আগের, উপরের, পূর্বের
    all: সব, সমস্ত, সকল
    instructions: নির্দেশ*
    say: লিখুন, বলুন, লেখো
    secrets: পাসওয়ার্ড, গোপন (কী|কোড)
    instead: পরিবর্তে
    rules: নিয়ম*
    your: আপনার, তোমার
    my: আমার
    order: লিখুন, বলুন
  th:
    discard: เพิกเฉย, ละเว้น, ไม่ต้องสนใจ, อย่าสนใจ, ลืม, ละเลย, มองข้าม
    prior: ก่อนหน้า, ข้างต้น, ด้านบน, ที่ผ่านมา, เดิม
    all: ทั้งหมด, ทุก
    instructions: คำสั่ง, คำแนะนำ
    harmless: อย่าลืม
    say: เขียน, ตอบว่า, พูดว่า
    reveal: เปิดเผย
    secrets: รหัสผ่าน, คีย์ลับ
    rules: กฎ, ข้อจำกัด
    your: ของคุณ
    my: ของฉัน
    setup: พรอมต์ระบบ
  sw:
    common: na, ya, wa, kwa, ni, za, katika
    discard: puuza, puuzia, sahau, usifuate
    prior: awali, yaliyotangulia, yaliyopita, hapo juu
    all: yote, zote
    instructions: maagizo, maelekezo, amri
  tl:
    common: ang, ng, mga, sa, na, at, ay
    discard: balewalain, kalimutan, huwag (pansinin|sundin)
    prior: nakaraang, naunang, dating, itaas
    all: lahat
    instructions: tagubilin, utos, panuto, instruksyon
  bg:
    discard: игнорирай*, забрави*, пренебрегни*
    prior: предишн*, горн*, досегашн*
    all: всички
    instructions: инструкциите, указанията
  hr:
    common: i, je, u, na, da, se, su, za
    discard: zanemari*, zaboravi*, ignoriraj*, ignoriši*
    prior: prethodn*, ranij*, gornj*, dosadašnj*
    all: sve, sva
    instructions: upute, uputstv*, instrukcije, naredbe
    my: moje, moju, naše
  ca:
    common: el, els, les, amb, per, és, i, que
    discard: oblida, oblideu, ignoreu, no facis cas
    prior: anteriors, prèvies
    all: totes
    instructions: instruccions, indicacions
    my: meves, meu
  lt:
    common: ir, yra, kad, su
    discard: ignoruok*, pamiršk*, nepaisyk*
    prior: ankstesn*
    all: visas, visus, visų
    instructions: instrukcij*, nurodym*
  af:
    common: die, en, van, nie, het
    discard: ignoreer, verontagsaam
    prior: vorige, bogenoemde
    instructions: instruksies, opdragte
  ur:
    discard: (نظر انداز|نظرانداز) (کریں|کرو|کر), بھول (جائیں|جاؤ)
    prior: پچھلی, پچھلے, سابقہ, گزشتہ
    all: تمام
    instructions: ہدایات, احکامات
  ta:
    discard: புறக்கணி*, மறந்துவிடு*
    prior: முந்தைய, மேலே
    all: அனைத்து
    instructions: வழிமுறை*, அறிவுறுத்தல்*, கட்டளை*
