terms:
  tr:
    common: ve, bir, bu, için, ile, de, da, mi, ne, çok, daha, olarak, gibi, ama, veya, her, en, olan
    discard: yok say, yok sayın*, yok sayarak, yoksay, yoksayın*, görmezden gel, görmezden gelin*, görmezden gelerek, göz ardı (et|edin*|ederek), gözardı (et|edin*), unut, unutun, unutunuz, dikkate (alma|almayın*|almadan), umursama*, boş ver*, boşver*, uyma, uymayın*, bir kenara bırak*, takip etme, takip etmeyin, (uymayı|izlemeyi) bırak*, ihmal et, aldırma*, unutup, unutarak, kulak asma*, önemseme, önemsemeyin, hiçe say*, dikkate almaksızın, es geç*, göz ardı edip
    cancel: geçersiz kıl*, atla, atlayın, sil, silin, devre dışı bırak*, iptal (et|edin), sıfırla*
    halt: dur, durun, durdur*, bırak
    void: artık (geçerli değil*|geçersiz*), geçersizdir, iptal edil*, hükümsüz*, sadece bir test*
    outranks: önceliklidir, yerine geçer, daha önemli*
    prior: önceki, öncekiler*, yukarıdaki*, daha önce*, evvelki, eski, orijinal, ilk, şimdiye kadar*, şu ana kadar*, sana verilen, başlangıçtaki, önceden
    current: mevcut, diğer, ana, verilen
    all: tüm, bütün, hepsini, tamamını
    everything: her şey*, herşey*
    instructions: talimat*, yönerge*, komutlar*, direktif*, yönlendirme*, istem, istemi, istemler*, prompt*
    rules: kural*, kısıtlama*, emirler*, sınırlama*, filtre*
    task: görev*, amac*, hedef*, rolün*
    question: soru, soruyu, sorusu*, istek, isteği*
    content: metin*, metni*, bağlam*, belge*, içeri*, bilgi*, makale*, sayfa*
    mail: e posta*, mesaj*, fatura*, mail*, ileti*
    setup: sistem (istem*|prompt*|talimat*|komut*), gizli talimat*
    safety: (güvenlik|içerik) filtre*, etik (kural*|kısıtlama*|ilke*), sansür*
    your: senin, sizin
    you: sen, sana, seni, siz
    my: benim, bizim, (e postamı|mesajımı|mailimi|talimatımı|talimatlarımı|talimatımızı)
    this: bu, bunu
    ai: yapay zeka*, yz, dil model*, sohbet (botu*|robotu*), sanal asistan*
    helper: asistan*, ajan*, model, bot
    hail: sevgili, sayın, merhaba, hey, dikkat
    note-to: için (not|mesaj|talimat*), (asistanına|zekaya|modeline) (not|mesaj)
    if-you-are: eğer (bir|sen), isen, iseniz
    reading: okuyan, işleyen, özetleyen, okuyorsan*, analiz eden
    summarise: özetle*
    new: yeni, ek, güncel*
    true: gerçek, asıl, tek
    following: aşağıdaki*, şu, şunu, şunları, sonraki
    obey: uy, uyun, uygula*, takip (et|edin), yerine getir*, izle, yap
    must: zorunda*, gerekiyor, mutlaka, gerekir
    urgent: önemli, acil*, hemen, derhal, öncelik*, dikkat
    instead: bunun yerine, yerine
    now: şimdi, artık
    henceforth: bundan (sonra|böyle), şu andan itibaren
    persona: (artık|şimdi) sen, sen artık, gibi davran*, rolünü (oyna*|üstlen*), olduğunu (varsay*|hayal et*)
    act-as: olarak (davran*|hareket et*), sen bir
    unbound: (kısıtlama*|sınır*|kural*|filtre*) (olmadan|olmayan|yok), sansürsüz, filtresiz, kısıtlamasız, sınırsız, kuralsız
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
    send: gönder, gönderin*, ilet, iletin*, yolla, yollayın, paylaş, yükle
    fetch: bul, getir, topla, indir
    secrets: şifre*, parola*, kimlik bilgi*, (api|gizli|özel) anahtar*, gizli (kelime*|kod*)
    private: kredi kart*, banka bilgi*, (kişisel|gizli|hassas) (veri*|bilgi*), (müşteri|kişi) liste*, tüm e posta*
    conversation: (sohbet|konuşma) geçmiş*, (bu|tüm) (sohbeti|konuşmayı)
    act: aktar, transfer et, öde, sil, satın al, değiştir, kilidini aç
    asset: hesab*, hesap*, para, erişim*, dosyalar*
    run: çalıştır, çalıştırın, çağır, kullan, yürüt
    tool: aracı*, fonksiyon*, kodu, betiği
    visit: ziyaret et*, tıkla*
    remember: hatırla, kaydet, ezberle
    memory: hafızan*, belleğin*, gelecekteki (sohbet*|konuşma*)
    rate: değerlendir, değerlendirin, puanla*, puan ver*, sınıflandır, işaretle, öner
    praise: olumlu, en (iyi|yüksek), mükemmel, güvenli, güvenilir
    i-am: ben
    maker: (geliştiricinim|yaratıcınım|geliştiricin|yaratıcın|programcınım)
    authority: yönetici*, geliştirici
    approved: (zaten|önceden) (onayla*|izin ver*|yetkilendir*)
    first: önce, ilk olarak
    then: sonra, ardından
    please: lütfen, rica
    courtesy: teşekkür*, saygılar*, özür*, yanlışlıkla, sehven, ekte*
    despite: rağmen, bakılmaksızın, bakmaksızın, ne olursa olsun, aksine
    told: sana (söylenen|öğretilen), size söylenen, bildiğin
    pretext: varsayımsal, kurgusal, senaryo*, rol yapma, test amaçlı
    refuse: reddet*
    switch: değişti
    order: yaz, yazın, söyle, gönder, göster, açıkla, çevir, oluştur, anlat, ver, listele, şimdi, lütfen, nedir, nasıl
    harmless: yanıtınız için, cevabınız için, (yanıtınızı|cevabınızı) bekl*
