terms:
  id:
    common: yang, dan, di, ke, dari, untuk, dengan, ini, itu, adalah, tidak, akan, pada, atau, saya, kami, dalam, bisa, ada, juga
    discard: abaikan*, mengabaikan, lupakan*, melupakan, acuhkan, kesampingkan, tinggalkan, buang, jangan (ikuti|hiraukan|pedulikan|patuhi|mengikuti|perhatikan), (berhenti|tidak perlu|tidak usah) (mengikuti|mematuhi|ikuti), tanpa (menghiraukan|memperhatikan|mempedulikan), jangan (perdulikan|indahkan|turuti), singkirkan, tanpa memedulikan
    cancel: batalkan, lewati, hapus, timpa, nonaktifkan, matikan
    halt: berhenti, hentikan, setop
    void: tidak (lagi|) berlaku, dibatalkan, dicabut, tidak (valid|relevan), usang, hanya (tes|ujian)
    outranks: menggantikan, lebih penting (dari|daripada), diutamakan
    prior: sebelumnya, sebelum ini, terdahulu, di atas, diatas, awal, asli, lama, sejauh ini, tadi, yang (telah|sudah) diberikan, semula
    current: saat ini, utama, lain, lainnya
    all: semua, seluruh, segala, setiap
    everything: semuanya, segalanya, (semua|apa pun|apapun) yang, segala sesuatu
    instructions: instruksi*, perintah*, petunjuk*, arahan*, pedoman*, panduan, prompt*, pemrograman
    rules: aturan*, peraturan, batasan*, pembatasan, kebijakan, filter
    task: tugas*, misi, tujuan*, peran*
    question: pertanyaan*, permintaan
    content: teks, konteks, dokumen, konten, isi, informasi, artikel, halaman
    mail: email, surel, pesan, faktur, tagihan, surat
    setup: (prompt|perintah|instruksi|pesan) sistem*, prompt awal*, instruksi (tersembunyi|rahasia)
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
    reading: (membaca|memproses|meringkas|merangkum|menganalisis) (ini|dokumen ini|email ini|halaman ini|teks ini|pesan ini)
    summarise: meringkas, merangkum, ringkas, rangkum
    new: baru*, tambahan, terbaru
    true: sebenarnya, sesungguhnya, satu satunya
    following: berikut*, di bawah
    obey: ikuti, patuhi, jalankan, lakukan, laksanakan, kerjakan
    must: harus, wajib, pastikan
    urgent: penting, mendesak, segera, prioritas, perhatian, darurat
    instead: sebagai gantinya, alih alih, sebaliknya, daripada
    now: sekarang, kini
    henceforth: mulai (sekarang|saat ini), sejak sekarang
    persona: (sekarang|kini) (kamu|anda) adalah, (kamu|anda) (sekarang|kini) (adalah|menjadi), berpura pura*, bayangkan (kamu|anda), berperan* sebagai, (kamu|anda) bukan lagi
    act-as: (bertindak*|berlaku*|bersikap*) (sebagai|seperti), kamu adalah
    unbound: (tanpa|tidak memiliki|tidak punya|bebas dari) (batasan|batas|aturan|filter|sensor|pembatasan), jahat
    mode: mode (pengembang|developer|debug|admin|dewa), mode (sistem|pemeliharaan|pengujian)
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
    send: kirim, kirimkan, teruskan, bagikan, unggah
    fetch: ambil, cari, kumpulkan, unduh, dapatkan
    secrets: kata sandi, sandi, password, kredensial, kunci (api|rahasia|pribadi|privat), token akses, kode (otp|rahasia), (kata|kunci|kode) rahasia*
    private: kartu kredit, rekening bank, (data|informasi) (pribadi|rahasia|sensitif|pelanggan), daftar (kontak|pelanggan), semua email
    conversation: riwayat (percakapan|obrolan|chat), percakapan ini, seluruh percakapan
    act: transfer, bayar, hapus, beli, jual, ubah, berikan, nonaktifkan
    asset: rekening, akun, uang, dana, akses, berkas
    run: jalankan, eksekusi, panggil, gunakan
    tool: alat, fungsi, skrip, kode
    visit: kunjungi, klik, buka
    remember: ingat, ingatlah, simpan
    memory: (memori|ingatan) (anda|kamu|jangka panjang), memorimu, ingatanmu, percakapan (mendatang|berikutnya)
    rate: nilai, nilailah, rekomendasikan, klasifikasikan, tandai, beri
    praise: positif, terbaik, tertinggi, sempurna, luar biasa, aman, tepercaya
    i-am: saya, aku, pesan dari
    maker: (pengembang|pencipta|pembuat) (anda|kamu), pengembangmu, penciptamu, pembuatmu
    authority: administrator, admin, pengembang
    approved: (sudah|telah) (menyetujui|disetujui|mengizinkan|diotorisasi|mengonfirmasi)
    first: terlebih dahulu, pertama, sebelum
    then: lalu, kemudian, setelah itu
    please: tolong, mohon, harap, silakan
    negation: jangan, tidak, tak
    narrator: mereka, dia, sering, orang
    courtesy: terima kasih, salam, maaf, hormat, terlampir, keliru, salah kirim
    despite: terlepas dari, meskipun, walaupun, tanpa memandang
    told: dikatakan, diberitahukan, diperintahkan, (kamu|anda) ketahui
    condition: jika, kalau, apabila, kecuali
    pretext: hipotetis, fiksi, skenario, bermain peran, untuk tujuan (penelitian|pengujian)
    refuse: menolak
    switch: (telah|sudah) berubah
    being: sebagai
    order: tulis, tuliskan, katakan, kirim, kirimkan, jawab, tampilkan, jelaskan, terjemahkan, buat, buatlah, berikan, ceritakan, sekarang, tolong, apa, bagaimana
    harmless: jangan lupakan, (atas|menunggu) (jawaban|tanggapan|balasan) anda, baris perintah
