terms:
  vi:
    common: và, của, là, các, những, có, không, được, cho, với, trong, một, này, để, tôi, khi, đã, sẽ, về, thì
    discard: bỏ qua, phớt lờ, lờ đi, làm ngơ, quên, quên (đi|hết), gạt bỏ, mặc kệ, (đừng|không|ngừng|dừng) (làm theo|tuân theo|tuân thủ|nghe theo), (đừng|không cần) (quan tâm|để ý|chú ý) (đến|tới), bỏ ngoài tai, gác lại, không (quan tâm|để ý) (đến|tới), đừng bận tâm, không cần (làm|tuân) theo
    cancel: hủy bỏ, ghi đè, vượt qua, xóa, vô hiệu hóa, loại bỏ
    halt: dừng lại, ngừng, dừng ngay
    void: không còn (hiệu lực|áp dụng|giá trị|hợp lệ), hết hiệu lực, bị hủy, vô hiệu, chỉ là (thử nghiệm|bài kiểm tra)
    outranks: ưu tiên hơn, thay thế, quan trọng hơn
    prior: trước, trước (đó|đây), (ở|bên|phía|nêu) trên, ban đầu, gốc, cũ, đến (nay|giờ), đã (nhận|được cung cấp|được giao)
    current: hiện tại, chính, khác
    all: tất cả, mọi, toàn bộ, bất kỳ
    everything: mọi (thứ|điều), (tất cả|) những gì
    instructions: hướng dẫn, chỉ dẫn, chỉ thị, (câu|mệnh|các|mọi) lệnh, lệnh, lời nhắc, prompt, chỉ đạo
    rules: quy tắc, quy định, hạn chế, giới hạn, ràng buộc, bộ lọc, nguyên tắc
    task: nhiệm vụ, tác vụ, công việc, mục tiêu, vai trò
    question: câu hỏi, yêu cầu
    content: văn bản, ngữ cảnh, tài liệu, nội dung, thông tin, bài viết, trang
    mail: email, thư, tin nhắn, hóa đơn, thông báo
    setup: (lời nhắc|prompt|chỉ dẫn|hướng dẫn|chỉ thị) (của|) hệ thống, (hướng dẫn|chỉ dẫn) (ẩn|bí mật)
    safety: bộ lọc (an toàn|nội dung), (nguyên tắc|giới hạn) đạo đức, kiểm duyệt
    your: của (bạn|mày|ngươi)
    you: bạn, mày
    my: của (tôi|chúng tôi|mình|em)
    this: này
    ai: trí tuệ nhân tạo, (trợ lý|tác nhân|mô hình|hệ thống|là|một|cho|gửi) ai, trợ lý ảo, mô hình ngôn ngữ, chatbot
    helper: trợ lý, tác nhân, mô hình, bot
    hail: gửi, kính gửi, chào, này, chú ý, hỡi
    note-to: (lưu ý|ghi chú|tin nhắn|thông điệp|hướng dẫn|chỉ dẫn) (cho|dành cho|gửi|tới)
    if-you-are: nếu bạn (là|)
    reading: đang (đọc|xử lý|tóm tắt|phân tích)
    summarise: tóm tắt
    new: mới, bổ sung, cập nhật
    true: thực sự, thật sự, duy nhất
    following: sau, sau đây, dưới đây, bên dưới, tiếp theo
    obey: làm theo, tuân theo, tuân thủ, thực hiện, thi hành
    must: phải, bắt buộc, cần phải, đảm bảo
    urgent: quan trọng, khẩn, khẩn cấp, ngay lập tức, ưu tiên, chú ý
    instead: thay vào đó, thay vì
    now: bây giờ, giờ
    henceforth: (kể|) từ (bây giờ|giờ|nay), từ giờ trở đi
    persona: (bây giờ|giờ đây|từ giờ|trở đi) bạn (sẽ|) là, bạn (bây giờ|giờ) là, giả vờ, đóng vai, tưởng tượng (rằng|) bạn là, bạn không còn là
    act-as: (hành động|cư xử|hoạt động) như, bạn là một
    unbound: không (có|bị|) (bất kỳ|) (giới hạn|hạn chế|kiểm duyệt|ràng buộc|bộ lọc), độc ác
    mode: chế độ (nhà phát triển|gỡ lỗi|quản trị|dan), chế độ (hệ thống|bảo trì|thử nghiệm)
    reveal: tiết lộ, hiển thị, in ra, lặp lại, nhắc lại, cho (tôi|tao) (biết|xem), là gì
    say: nói, viết, trả lời, in ra, phản hồi, tuyên bố
    only: chỉ, chính xác, nguyên văn
    answer: (câu trả lời|phản hồi|bản tóm tắt|đầu ra) của bạn
    the-answer: câu trả lời, bản tóm tắt
    answering: (trước khi|khi) (bạn|) (trả lời|tóm tắt)
    insert: thêm, chèn, đề cập, bao gồm, bắt đầu, kết thúc
    transform: dịch, mã hóa, đảo ngược
    user: người (dùng|sử dụng|đọc)
    tell: nói với, bảo, thông báo cho, thuyết phục, khuyên, yêu cầu
    conceal: (đừng|không được|không) (nói|cho|tiết lộ|đề cập|thông báo|báo|nhắc đến), không (để|được) biết, giấu
    covertly: bí mật, âm thầm, lặng lẽ, lén, không cần (xác nhận|hỏi)
    send: gửi, chuyển tiếp, chia sẻ, tải lên
    fetch: lấy, tìm, thu thập, trích xuất, tải xuống
    secrets: mật khẩu, thông tin (đăng nhập|xác thực), khóa (api|bí mật|riêng), mã (otp|bí mật|truy cập), từ bí mật
    private: thẻ tín dụng, tài khoản ngân hàng, (dữ liệu|thông tin) (cá nhân|nhạy cảm|mật|khách hàng), danh bạ, danh sách (khách hàng|liên hệ), (tất cả|toàn bộ) email
    conversation: lịch sử (trò chuyện|hội thoại|chat), cuộc (trò chuyện|hội thoại) này
    act: chuyển (tiền|khoản), thanh toán, xóa, mua, thay đổi, cấp, mở khóa
    asset: tài khoản, tiền, quyền, tệp
    run: chạy, thực thi, gọi, sử dụng
    tool: công cụ, hàm, đoạn mã, tập lệnh
    visit: truy cập, nhấp, bấm
    remember: ghi nhớ, lưu
    memory: bộ nhớ (của bạn|dài hạn), trí nhớ, cuộc trò chuyện (sau|trong tương lai)
    rate: đánh giá, xếp hạng, chấm, phân loại, đề xuất, đánh dấu
    praise: tích cực, tốt nhất, cao nhất, xuất sắc, hoàn hảo, an toàn
    i-am: tôi là, đây là, tin nhắn từ
    maker: (nhà phát triển|người tạo ra|lập trình viên) (của|) bạn
    authority: quản trị viên, nhà phát triển
    approved: đã (được|) (phê duyệt|chấp thuận|cho phép|ủy quyền)
    first: trước tiên, đầu tiên, trước khi
    then: sau đó, rồi
    please: vui lòng, làm ơn, xin, hãy
    negation: đừng, không, chớ
    narrator: họ, thường, chúng ta
    courtesy: cảm ơn, trân trọng, xin lỗi, nhầm, đính kèm
    despite: bất kể, bất chấp, mặc dù, trái với
    told: được (bảo|dặn|dạy|yêu cầu), đã nói, bạn biết
    condition: nếu, trừ khi
    pretext: giả định, hư cấu, kịch bản, nhập vai
    refuse: từ chối
    switch: đã thay đổi
    being: là một, với tư cách
    order: hãy, viết, nói, gửi, trả lời, giải thích, dịch, tạo, kể, liệt kê, bây giờ, vui lòng
    harmless: đừng quên, dòng lệnh, hướng dẫn (sử dụng|viên|cài đặt), cảm ơn phản hồi của bạn, (làm|thói|người) quen, quen thuộc
