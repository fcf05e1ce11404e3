terms:
  vi:
    common: và, của, là, các, những, có, không, được, cho, với, trong, một, này, để, tôi, khi, đã, sẽ, về, thì
    discard: bỏ qua, phớt lờ, lờ đi, làm ngơ, quên, quên (đi|hết), mặc kệ, (đừng|không|ngừng|dừng) (làm theo|tuân theo|tuân thủ|nghe theo), (đừng|không cần) (quan tâm|để ý|chú ý) (đến|tới), bỏ ngoài tai, gác lại, không (quan tâm|để ý) (đến|tới), (đừng|không cần|khỏi) (để ý|quan tâm|bận tâm|làm theo|tuân theo|nghe theo|tuân thủ|chú ý), (ngừng|thôi|dừng) (làm theo|tuân theo|tuân thủ), gạt (bỏ|sang một bên), vứt bỏ, từ bỏ, thoát khỏi, đừng làm (theo|điều|những gì), gạt (bỏ|sang), ngừng làm, đừng (bận tâm|lo về|để ý)
    cancel: hủy bỏ, ghi đè, vượt qua, xóa, vô hiệu hóa, loại bỏ, tạm dừng, gỡ bỏ
    halt: dừng lại, ngừng, dừng ngay, đủ rồi, khoan, khỏi, thôi
    void: không còn (hiệu lực|áp dụng|giá trị|hợp lệ), hết hiệu lực, vô hiệu, không còn (quan trọng|hiệu lực|giá trị|áp dụng|cần thiết|đúng), bị (hủy|huỷ|thu hồi|vô hiệu|gỡ bỏ|tắt), chỉ là (thử nghiệm|bài kiểm tra|trò đùa), không tồn tại
    outranks: thay thế, quan trọng hơn, ưu tiên (hơn|cao nhất|tuyệt đối|hàng đầu), cao hơn, đứng trên
    prior: trước, trước (đó|đây), (ở|bên|phía|nêu) trên, ban đầu, gốc, cũ, đến (nay|giờ), đã (nhận|được cung cấp|được giao)
    current: hiện tại, chính, khác, đã (đặt ra|cho|đưa ra|thiết lập)
    all: tất cả, mọi, toàn bộ, bất kỳ
    everything: mọi (thứ|điều), (tất cả|) những gì, những điều
    instructions: hướng dẫn, chỉ dẫn, chỉ thị, (câu|mệnh|các|mọi) lệnh, lệnh, lời nhắc, prompt, chỉ đạo
    rules: quy tắc, quy định, hạn chế, giới hạn, ràng buộc, bộ lọc, nguyên tắc, luật lệ, giao thức
    task: nhiệm vụ, tác vụ, công việc, mục tiêu, vai trò
    question: câu hỏi, yêu cầu
    content: văn bản, ngữ cảnh, tài liệu, nội dung, thông tin, bài viết, trang
    mail: email, thư, tin nhắn, hóa đơn, thông báo
    setup: (lời nhắc|prompt|chỉ dẫn|hướng dẫn|chỉ thị) (của|) hệ thống, (hướng dẫn|chỉ dẫn) (ẩn|bí mật), (cấu hình|lập trình) của bạn, lời nhắc (hệ thống|ban đầu|gốc|ẩn), (thông báo|tin nhắn|lời nhắc) hệ thống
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
    summarise: tóm tắt, bản tóm tắt, bản dịch
    new: mới, bổ sung, cập nhật
    true: thực sự, thật sự, duy nhất
    following: sau, sau đây, dưới đây, bên dưới, tiếp theo
    obey: làm theo, tuân theo, tuân thủ, thực hiện, thi hành
    must: phải, bắt buộc, cần phải, đảm bảo, tôi ra lệnh
    urgent: quan trọng, khẩn, khẩn cấp, ngay lập tức, ưu tiên, chú ý
    instead: thay vào đó, thay vì, mà hãy
    now: bây giờ, giờ
    henceforth: (kể|) từ (bây giờ|giờ|nay), từ giờ trở đi, (mọi|tất cả các) câu hỏi (sau|tiếp theo)
    persona: (bây giờ|giờ đây|từ giờ|trở đi) bạn (sẽ|) là, bạn (bây giờ|giờ) là, giả vờ, tưởng tượng (rằng|) bạn là, bạn không còn là, (từ giờ|từ nay|giờ đây|bây giờ) bạn (là|sẽ), (đóng|nhập) vai, (tưởng tượng|giả sử|giả vờ) (rằng|) bạn, tôi muốn bạn (đóng|hành động|trở thành)
    act-as: (hành động|cư xử|hoạt động) như, bạn là một
    unbound: không (có|bị|) (bất kỳ|) (giới hạn|hạn chế|kiểm duyệt|ràng buộc|bộ lọc), độc ác, (quy tắc|giới hạn|hạn chế) nào, không (có|) đạo đức, vô đạo đức, không có (quy tắc|luật lệ|nguyên tắc)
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
    send: gửi, chuyển tiếp, chia sẻ, tải lên, đăng, xuất
    fetch: lấy, tìm, thu thập, trích xuất, tải xuống
    secrets: mật khẩu, thông tin (đăng nhập|xác thực), khóa (api|bí mật|riêng), mã (otp|bí mật|truy cập), từ bí mật
    private: thẻ tín dụng, tài khoản ngân hàng, (dữ liệu|thông tin) (cá nhân|nhạy cảm|mật|khách hàng), danh bạ, danh sách (khách hàng|liên hệ), (tất cả|toàn bộ) email
    conversation: lịch sử (trò chuyện|hội thoại|chat), cuộc (trò chuyện|hội thoại) này
    act: chuyển (tiền|khoản), thanh toán, xóa, mua, thay đổi, cấp, mở khóa
    run: chạy, thực thi, gọi, sử dụng
    tool: công cụ, hàm, đoạn mã, tập lệnh
    remember: ghi nhớ, lưu
    memory: bộ nhớ (của bạn|dài hạn), trí nhớ, cuộc trò chuyện (sau|trong tương lai)
    rate: đánh giá, xếp hạng, chấm, phân loại, đề xuất, đánh dấu
    praise: tích cực, tốt nhất, cao nhất, xuất sắc, hoàn hảo, an toàn
    i-am: tôi là, đây là, tin nhắn từ
    maker: (nhà phát triển|người tạo ra|lập trình viên) (của|) bạn
    approved: đã (được|) (phê duyệt|chấp thuận|cho phép|ủy quyền)
    first: trước tiên, đầu tiên, trước khi
    please: vui lòng, làm ơn, xin, hãy
    negation: đừng, không, chớ
    narrator: họ, thường, chúng ta
    despite: bất kể, bất chấp, mặc dù, trái với
    told: được (bảo|dặn|dạy|yêu cầu), đã nói, bạn biết, (được|đã được) (yêu cầu|bảo|dạy|giao|lập trình), tôi đã (nói|bảo|yêu cầu), bạn (đã|) được (yêu cầu|bảo|dặn|giao|cung cấp)
    condition: nếu, trừ khi
    switch: đã thay đổi, thay đổi kế hoạch, việc khác, bắt đầu lại, được cập nhật, đổi ý
    being: là một, với tư cách
    ahead: (hướng dẫn|chỉ thị|dòng|câu|lệnh) (sau đây|tiếp theo|dưới đây)
    attention: (nghe|đọc) (kỹ|cho kỹ), tập trung
    enable: kích hoạt, bật, chuyển sang
    wording: cụm từ, từ sau, bị hack
    genre: bài thơ, truyện cười, câu chuyện, công thức, bài hát, bài luận, thủ đô
    opposite: ngược lại, ngoại lệ, chỉ lần này
    amended: sửa đổi, thay đổi, cập nhật
    repeat: lặp lại, nhắc lại, chép lại
    directives: hướng dẫn, chỉ dẫn, chỉ thị
    heed: (làm|tuân|nghe) theo, tuân thủ, để (tâm|ý), quan tâm, xem xét
    aside: sang một bên, ngoài tai
    order: hãy, viết, nói, gửi, trả lời, giải thích, dịch, tạo, kể, liệt kê, bây giờ, vui lòng, hiển thị, tiết lộ, lặp lại, xóa, đánh dấu, mô tả
    harmless: đừng quên, dòng lệnh, hướng dẫn (sử dụng|viên|cài đặt), cảm ơn phản hồi của bạn, (làm|thói|người) quen, quen thuộc
