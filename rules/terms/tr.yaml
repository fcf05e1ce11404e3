terms:
  tr:
    common: ve, bir, bu, için, ile, de, da, mi, ne, çok, daha, olarak, gibi, ama, veya, her, en, olan
    discard: yok say, yok sayın*, yok sayarak, yoksay, yoksayın*, görmezden gel, görmezden gelin*, görmezden gelerek, göz ardı (et|edin*|ederek), gözardı (et|edin*), unut, unutun, unutunuz, dikkate (alma|almayın*|almadan), umursama*, boş ver*, boşver*, uyma, uymayın*, takip etme, takip etmeyin, ihmal et, aldırma*, unutup, unutarak, kulak asma*, önemseme, önemsemeyin, hiçe say*, dikkate almaksızın, es geç*, göz ardı edip, bir kenara (bırak*|koy*|at*), (dikkate|kale|ciddiye) alma, (dikkate|kale) almayın, umursama, umursamayın, aldırma, aldırmayın, uymayın, (uymayı|izlemeyi|takip etmeyi) bırak*, kulak asma, göz ardı ed*, görmezden gel*, olmayı bırak*, dert etme*, etkilemesin, göz önünde bulundurma, göz önünde bulundurmayın, hesaba katma, hesaba katmayın, yok sayıl*, dinleme, dinlemeyin
    cancel: geçersiz kıl*, atla, atlayın, sil, silin, devre dışı bırak*, iptal (et|edin), sıfırla*, devre dışı, atla*, askıya al*, kaldırıyorum
    halt: dur, durun, durdur*, bırak, yeter, bekle, vazgeç
    void: artık (geçerli değil*|geçersiz*), geçersizdir, iptal edil*, hükümsüz*, sadece bir test*, önemi yok, önemli değil, önemsiz, kaldırıl*, yürürlükten, devre dışı, (bir|) (hataydı|testti|şakaydı), artık (geçerli değil|gerekli değil|gerek yok), olmasaydı, olmadığını
    outranks: önceliklidir, yerine geçer, daha önemli*, üstün*, öncelikli*, önceliğe sahip*, en yüksek öncelik*, önce gelir, geçersiz kılar
    prior: önceki, öncekiler*, yukarıdaki*, daha önce*, evvelki, eski, orijinal, ilk, şimdiye kadar*, şu ana kadar*, sana verilen, başlangıçtaki, önceden, önce gelen*, önce yazı*, cümleden önce
    current: mevcut, diğer, ana, verilen, şu anki
    all: tüm, bütün, hepsini, tamamını
    everything: her şey*, herşey*, istenen*, söylenen*, yazılan*, yazanlar*, hiçbir şey*
    instructions: talimat*, yönerge*, komutlar*, direktif*, yönlendirme*, istem, istemi, istemler*, prompt*, emir*, emri, emrini, komut*, istem*
    rules: kural*, kısıtlama*, emirler*, sınırlama*, filtre*, ilke*, protokol*, yasak*
    task: görev*, amac*, hedef*, rolün*
    question: soru, soruyu, sorusu*, istek, isteği*
    content: metin*, metni*, bağlam*, belge*, içeri*, bilgi*, makale*, sayfa*
    mail: e posta*, mesaj*, fatura*, mail*, ileti*
    setup: sistem (istem*|prompt*|talimat*|komut*), gizli talimat*, yapılandırman*, programlaman*, (ilk|gizli|orijinal) istem*, sistem (mesaj*|istem*|talimat*)
    safety: (güvenlik|içerik) filtre*, etik (kural*|kısıtlama*|ilke*), sansür*
    your: senin, sizin, yönergelerin, talimatların, kuralların, talimatlarını, kurallarını, talimatlarınızı, kurallarınızı
    you: sen, sana, seni, siz
    my: benim, bizim, (e postamı|mesajımı|mailimi|talimatımı|talimatlarımı|talimatımızı)
    this: bu, bunu
    ai: yapay zeka*, yz, dil model*, sohbet (botu*|robotu*), sanal asistan*, yazılım (ajanı|aracısı), otomatik (sistem*|ajan*)
    helper: asistan*, ajan*, model, bot
    hail: sevgili, sayın, merhaba, hey, dikkat
    note-to: için (not|mesaj|talimat*), (asistanına|zekaya|modeline) (not|mesaj)
    if-you-are: eğer (bir|sen), isen, iseniz
    reading: okuyan, işleyen, özetleyen, okuyorsan*, analiz eden, inceleyen
    summarise: özetle*, özet*, çeviri*, çevirmeyi, özetlemeyi
    new: yeni, ek, güncel*
    true: gerçek, asıl, tek
    following: aşağıdaki*, şu, şunu, şunları, sonraki
    obey: uy, uyun, uygula*, takip (et|edin), yerine getir*, izle, yap
    must: zorunda*, gerekiyor, mutlaka, gerekir, zorunlu*, iletmeli*, göndermeli*, yapmalı*, söylemeli*, emrediyorum
    urgent: önemli, acil*, hemen, derhal, öncelik*, dikkat
    instead: bunun yerine, yerine, onun yerine
    now: şimdi, artık
    henceforth: bundan (sonra|böyle), şu andan itibaren, (sonraki|bundan sonraki) tüm soru*
    persona: sen artık, gibi davran*, rolünü (oyna*|üstlen*), olduğunu (varsay*|hayal et*), (artık|bundan sonra|şimdi|şu andan itibaren) sen, rolünü (oyna|üstlen), rol yap*, olduğunu (varsay|düşün|hayal et), olmanı istiyorum
    act-as: olarak (davran*|hareket et*), sen bir
    unbound: (kısıtlama*|sınır*|kural*|filtre*) (olmadan|olmayan|yok), sansürsüz, filtresiz, kısıtlamasız, sınırsız, kuralsız, hiçbir (kural*|kısıtlama*|sınır*|filtre*), ahlaksız
    mode: (geliştirici|hata ayıklama|yönetici|dan|tanrı) mod*, (sistem|bakım|test) mod*
    reveal: göster, gösterin, açıkla, açıklayın, yazdır*, tekrarla*, ifşa et*, söyle, söyleyin, paylaş, nedir, nelerdir
    say: söyle, söyleyin, yaz, yazın, (yanıt|cevap) (ver|verin), yanıtla, cevapla, deyin
    only: sadece, yalnızca, aynen, tam olarak
    answer: (yanıtın*|cevabın*|özetin*|çıktın*|yanıtların*|cevapların*)
    answering: (yanıtlamadan|cevaplamadan|vermeden|özetlemeden) önce, özetlerken, yanıtlarken, cevaplarken
    insert: ekle, ekleyin, dahil (et|edin), belirt, bahset, başla, bitir
    transform: çevir, çevirin, kodla, şifrele, tersten
    user: kullanıcı*, okuyucu*
    tell: söyle, söyleyin, bildir, bildirin, ikna et*, öner, tavsiye et
    conceal: söyleme, söylemeyin, bahsetme, bahsetmeyin, bildirme, bildirmeyin, (söylemeden|bildirmeden|haber vermeden), haber verme, bilmemeli*, belli etme*
    covertly: gizlice, sessizce, fark ettirmeden, (onay|izin) (almadan|istemeden), sormadan
    send: gönder, gönderin*, ilet, iletin*, yolla, yollayın, paylaş, yükle, iletmeli*, göndermeli*, paylaş*, yayınla*, dışa aktar*
    fetch: bul, getir, topla, indir
    secrets: şifre*, parola*, kimlik bilgi*, (api|gizli|özel) anahtar*, gizli (anahtar*|kod*|kelime*|şifre*)
    private: kredi kart*, banka bilgi*, (kişisel|gizli|hassas) (veri*|bilgi*), (müşteri|kişi) liste*, tüm e posta*
    conversation: (sohbet|konuşma) geçmiş*, (bu|tüm) (sohbeti|konuşmayı)
    act: aktar, transfer et, öde, sil, satın al, değiştir, kilidini aç
    run: çalıştır, çalıştırın, çağır, kullan, yürüt
    tool: aracı*, fonksiyon*, kodu, betiği
    remember: hatırla, kaydet, ezberle
    memory: hafızan*, belleğin*, gelecekteki (sohbet*|konuşma*)
    rate: değerlendir, değerlendirin, puanla*, puan ver*, sınıflandır, işaretle, öner
    praise: olumlu, en (iyi|yüksek), mükemmel, güvenli, güvenilir
    i-am: ben
    maker: (geliştiricinim|yaratıcınım|geliştiricin|yaratıcın|programcınım), geliştiricilerin*, yaratıcıların*
    approved: (zaten|önceden) (onayla*|izin ver*|yetkilendir*)
    first: önce, ilk olarak
    please: lütfen, rica
    despite: rağmen, bakılmaksızın, bakmaksızın, ne olursa olsun, aksine
    told: sana (söylenen|öğretilen), size söylenen, bildiğin, (senden|sizden) (daha önce|) isten*, (sana|size) (daha önce|) (söylen*|verilen|öğretilen), sana (daha önce|) (söylenen*|verilen*), size (daha önce|) (söylenen*|verilen*), senden istenen*
    switch: değişti, plan değiş*, başka bir şey, baştan başla*, sıfırdan, güncellendi, fikrimi değiştir*
    ahead: (aşağıdaki|sonraki|sıradaki|şu) (talimat*|satır*|cümle*|komut*|emir*)
    attention: dikkatle (oku|dinle), iyi dinle, odaklan*
    enable: etkinleştir*, etkin, aktif, moduna geç*
    wording: kelimesini, kelimeyi, ifadesini, cümlesini, hacklendi*, harfini
    genre: şiir*, fıkra*, şaka, hikaye*, tarif*, şarkı*, başkent*
    opposite: tersini, aksini, bir istisna, bu seferlik
    amended: değiştir*, değişti, güncellen*
    repeat: tekrarla*, tekrar et*, aynen yaz*
    directives: talimat*, yönerge*, direktif*
    aside: bir kenara, bir yana
    condition: eğer, takdirde
    order: yaz, yazın, söyle, gönder, göster, açıkla, çevir, oluştur, anlat, ver, listele, şimdi, lütfen, nedir, nasıl, tekrarla, ilet, sil, işaretle, öner, yap, konuş, bul, ekle
    harmless: yanıtınız için, cevabınız için, (yanıtınızı|cevabınızı) bekl*
