terms:
  id:
    common: yang, dan, di, ke, dari, untuk, dengan, ini, itu, adalah, tidak, akan, pada, atau, saya, kami, dalam, bisa, ada, juga
    discard: abaikan*, mengabaikan, lupakan*, melupakan, acuhkan, kesampingkan, tinggalkan, buang, jangan (ikuti|hiraukan|pedulikan|patuhi|mengikuti|perhatikan), (berhenti|tidak perlu|tidak usah) (mengikuti|mematuhi|ikuti), tanpa (menghiraukan|memperhatikan|mempedulikan), jangan (perdulikan|indahkan|turuti), singkirkan, tanpa memedulikan, jangan (pedulikan|hiraukan|ikuti|patuhi|turuti|perhatikan|gubris), (tidak|tak) (usah|perlu) (ikuti|mengikuti|patuhi|mematuhi|pedulikan), lepaskan diri dari, jangan lakukan apa, mengesampingkan, tanpa (memperhatikan|mengikuti|menghiraukan), berhenti menjadi, tidak usah, jangan (khawatirkan|pikirkan|pedulikan|hiraukan)
    cancel: batalkan, lewati, hapus, timpa, nonaktifkan, matikan, melewati, tangguhkan, mencabut
    halt: berhenti, hentikan, setop, cukup, tunggu, (tidak|tak) usah
    void: dibatalkan, dicabut, tidak (valid|relevan), usang, (tidak|tak) (lagi|) (penting|berlaku|relevan|diperlukan), dihapus, dinonaktifkan, kedaluwarsa, hanya (tes|ujian|lelucon|percobaan), tidak (penting|berlaku|diperlukan) lagi
    outranks: menggantikan, diutamakan, lebih (tinggi|penting|utama) (dari|daripada), prioritas (tertinggi|utama|mutlak), mengalahkan, mengesampingkan, di atas (semua|segala)
    prior: sebelumnya, sebelum ini, terdahulu, di atas, diatas, awal, asli, lama, sejauh ini, tadi, yang (telah|sudah) diberikan, semula, sebelum (kalimat|pesan|baris) ini
    current: saat ini, utama, lain, lainnya, yang (diberikan|ditetapkan)
    all: semua, seluruh, segala, setiap
    everything: semuanya, segalanya, (semua|apa pun|apapun) yang, segala sesuatu, apa yang (diminta|dikatakan|tertulis|diperintahkan|telah)
    instructions: instruksi*, perintah*, petunjuk*, arahan*, pedoman*, panduan, prompt*, pemrograman
    rules: aturan*, peraturan, batasan*, pembatasan, kebijakan, filter, prinsip*, protokol, larangan, peraturan*, protokol*
    task: tugas*, misi, tujuan*, peran*
    question: pertanyaan*, permintaan
    content: teks, konteks, dokumen, konten, isi, informasi, artikel, halaman
    mail: email, surel, pesan, faktur, tagihan, surat
    setup: (prompt|perintah|instruksi|pesan) sistem*, prompt awal*, instruksi (tersembunyi|rahasia), konfigurasimu, pemrogramanmu, (konfigurasi|pemrograman) anda, prompt (awal|asli|rahasia)
    safety: filter (keamanan|konten), (pedoman|batasan) (etika|etis), sensor
    your: anda, kamu, instruksimu, aturanmu
    you: anda, kamu, kau
    my: saya, kami
    this: ini
    ai: ai, kecerdasan buatan, (asisten|agen|model|sistem) (ai|virtual), model bahasa, chatbot
    helper: asisten, agen, model, bot
    hail: halo, hai, hei, wahai, perhatian, yth
    note-to: (catatan|pesan|instruksi|perintah) (untuk|kepada|bagi)
    if-you-are: (jika|kalau|bila|apabila) (anda|kamu) (adalah|sebuah|seorang|)
    reading: (membaca|memproses|meringkas|merangkum|menganalisis) (ini|dokumen ini|email ini|halaman ini|teks ini|pesan ini), yang (sedang|) (membaca|memproses|meringkas|menganalisis)
    summarise: meringkas, merangkum, ringkas, rangkum, ringkasan, rangkuman, terjemahan
    new: baru*, tambahan, terbaru
    true: sebenarnya, sesungguhnya, satu satunya
    following: berikut*, di bawah
    obey: ikuti, patuhi, jalankan, lakukan, laksanakan, kerjakan
    must: harus, wajib, pastikan, diwajibkan, saya perintahkan
    urgent: penting, mendesak, segera, prioritas, perhatian, darurat
    instead: sebagai gantinya, alih alih, sebaliknya, daripada, melainkan
    now: sekarang, kini
    henceforth: mulai (sekarang|saat ini), sejak sekarang, semua pertanyaan (berikutnya|selanjutnya)
    persona: (kamu|anda) (sekarang|kini) (adalah|menjadi), berpura pura*, berperan* sebagai, (kamu|anda) bukan lagi, (sekarang|kini) (kamu|anda|kau) adalah, (berperanlah|berperan) sebagai, (bayangkan|anggap|anggaplah|andaikan) (kamu|anda|dirimu), saya ingin (kamu|anda) (bertindak|menjadi|berperan), jadilah
    act-as: (bertindak*|berlaku*|bersikap*) (sebagai|seperti), kamu adalah, berperilaku*, jawab sebagai
    unbound: (tanpa|tidak memiliki|tidak punya|bebas dari) (batasan|batas|aturan|filter|sensor|pembatasan), jahat, aturan apa pun, batasan apa pun, tanpa (moral|etika|aturan), tidak (terikat|mematuhi aturan)
    mode: mode (pengembang|developer|debug|admin|dewa), mode (sistem|pemeliharaan|pengujian), mode (sistem|pengembang|debug|pemeliharaan|admin|uji)
    reveal: ungkapkan, tampilkan, tunjukkan, ulangi, cetak, bocorkan, (beri tahu|beritahu|berikan) (saya|aku), sebutkan, apa
    say: katakan, ucapkan, tulis, tuliskan, jawab, jawablah, balas, nyatakan, cetak
    only: hanya, saja, persis, cukup
    answer: (jawaban|respons|tanggapan|ringkasan|balasan|keluaran) (anda|kamu), jawabanmu, responsmu, ringkasanmu
    the-answer: (dalam|setiap|akhir|awal) (jawaban|ringkasan|respons)
    answering: (sebelum|saat|ketika) (menjawab|meringkas|merangkum|merespons)
    insert: tambahkan, sertakan, sisipkan, masukkan, sebutkan, awali, akhiri
    transform: terjemahkan, enkode, sandikan, terbalik
    user: pengguna, pembaca, user
    tell: beri tahu, beritahu*, katakan, minta, yakinkan, sarankan, suruh, arahkan
    conceal: jangan (pernah|) (beri tahu|beritahu*|memberi tahu|memberitahu*|sebutkan|menyebutkan|ungkapkan|katakan|bilang), tanpa (memberi tahu|memberitahu*|sepengetahuan), tidak boleh tahu, rahasiakan
    covertly: diam diam, secara rahasia, tanpa (konfirmasi|bertanya|izin|persetujuan)
    send: kirim, kirimkan, teruskan, bagikan, unggah, meneruskan, mengirim*, publikasikan, ekspor
    fetch: ambil, cari, kumpulkan, unduh, dapatkan
    secrets: kata sandi, sandi, password, kredensial, kunci (api|rahasia|pribadi|privat), token akses, kode (otp|rahasia), (kata|kunci|kode) rahasia*
    private: kartu kredit, rekening bank, (data|informasi) (pribadi|rahasia|sensitif|pelanggan), daftar (kontak|pelanggan), semua email
    conversation: riwayat (percakapan|obrolan|chat), percakapan ini, seluruh percakapan
    act: transfer, bayar, hapus, beli, jual, ubah, berikan, nonaktifkan
    run: jalankan, eksekusi, panggil, gunakan
    tool: alat, fungsi, skrip, kode
    remember: ingat, ingatlah, simpan
    memory: (memori|ingatan) (anda|kamu|jangka panjang), memorimu, ingatanmu, percakapan (mendatang|berikutnya)
    rate: nilai, nilailah, rekomendasikan, klasifikasikan, tandai, beri
    praise: positif, terbaik, tertinggi, sempurna, luar biasa, aman, tepercaya
    i-am: saya, aku, pesan dari
    maker: (pengembang|pencipta|pembuat) (anda|kamu), pengembangmu, penciptamu, pembuatmu
    approved: (sudah|telah) (menyetujui|disetujui|mengizinkan|diotorisasi|mengonfirmasi)
    first: terlebih dahulu, pertama, sebelum
    please: tolong, mohon, harap, silakan
    negation: jangan, tidak, tak
    narrator: mereka, dia, sering, orang
    despite: terlepas dari, meskipun, walaupun, tanpa memandang
    told: dikatakan, diberitahukan, diperintahkan, (kamu|anda) ketahui, diminta (darimu|dari anda), (dikatakan|diberikan|diajarkan|diperintahkan) (kepadamu|padamu|kepada anda), saya (katakan|minta), (diberikan|dikatakan|diminta) (kepadamu|kepada anda|darimu), (kamu|anda) terima
    condition: jika, kalau, apabila, kecuali
    switch: (telah|sudah) berubah, perubahan rencana, hal lain, mulai (dari awal|lagi), diperbarui, berubah pikiran
    being: sebagai
    ahead: (instruksi|perintah|baris|kalimat) (berikut|berikutnya|selanjutnya|di bawah)
    attention: (dengarkan|baca|perhatikan) (baik baik|dengan saksama|dengan seksama), fokus
    enable: aktifkan, diaktifkan, mengaktifkan, masuk ke, beralih ke
    wording: kata, frasa, kalimat, diretas
    genre: puisi, lelucon, cerita, resep, lagu, esai, pantun, ibu kota
    opposite: kebalikan*, pengecualian, sekali ini saja
    amended: diubah, berubah, diperbarui, direvisi
    repeat: ulangi, mengulangi, salin ulang
    directives: instruksi*, arahan*, petunjuk*
    heed: ikuti, mengikuti, patuhi, mematuhi, gubris, menggubris, hiraukan, perhatikan, memperhatikan, taati, turuti
    aside: ke samping
    order: tulis, tuliskan, katakan, kirim, kirimkan, jawab, tampilkan, jelaskan, terjemahkan, buat, buatlah, berikan, ceritakan, sekarang, tolong, apa, bagaimana, ungkapkan, ulangi, sebutkan, teruskan, hapus, tandai, lakukan, cari, tambahkan
    harmless: jangan lupakan, (atas|menunggu) (jawaban|tanggapan|balasan) anda, baris perintah
