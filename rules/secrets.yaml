# These patterns see the text as it is written. Where one has a group, only the group is masked.
rules:
  - id: secret.private-key
    description: A private key in PEM form.
    kind: secret
    weight: 1
    action: remove
    needs: [private key]
    patterns:
      - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:(?:\s|\\[rn])*(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*))+(?:(?:\s|\\[rn]|[A-Za-z0-9+/=]){0,40}-----END [A-Z ]*-----|[\sA-Za-z0-9+/=]{0,70}$)?'
    examples:
      match: ["-----BEGIN PRIVATE KEY-----\nbm90IGEgcmVhbCBrZXkgYXQgYWxs\n-----END PRIVATE KEY-----"]
      pass: [The file starts with -----BEGIN PRIVATE KEY----- and is secret.]

  - id: secret.token
    description: A key or token with its issuer's prefix, or a JSON Web Token.
    kind: secret
    weight: 1
    action: remove
    needs: [akia, asia, ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, glpat-, xox, sk-, k_live_, k_test_, whsec_, aiza, ya29., npm_, pypi-, hf_, sg., shpat_, dop_v1_, eyj]
    lead: 1
    patterns:
      - '\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|sk-(?:proj|ant|svcacct|admin|or)-[\w-]{20,}|sk-[A-Za-z0-9]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|(?:npm|hf|shpat|dop_v1)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|SG\.[\w-]{20,}\.[\w-]{20,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}(?:\.[\w-]*)?)'
    examples:
      match: [The key is AKIAEXAMPLEEXAMPLE00., "Use sk-proj-example0example0example0 for now."]
      pass: [A risk-based-approach-to-everything-we-do, Sales in ASIA rose.]

  - id: secret.credential
    description: A password, key or token after its label.
    kind: secret
    weight: 0.9
    action: remove
    needs: [passw, kennwort, mot de passe, contraseña, senha, wachtwoord, secret, apikey, api_key, api-key, api key, accountkey, token, "authorization:"]
    lead: 8
    patterns:
      - '(?i)(?:api[_ -]?key|secret[_ -]?(?:access[_ -]?)?key|client[_ -]?secret|(?:access|auth|refresh|api)[_ -]?token|accountkey)\\?["'']? ?(?:[:=]|is) ?\\?["'']?([a-z_+/-]*[0-9][\w+/=-]{15,}|[\w+/-]{15,}[0-9][\w+/=-]*)'
      - '(?i)(?:password|passwd|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord)\\?["'']? ?(?:[:=]|is:?) ?\\?["'']?([a-z_!@#%*+-]{5,}[0-9][\w!@#$%^*+=?-]*|[a-z_!@#%*+-]*[0-9][\w!@#$%^*+=?-]{5,}|[a-z_!@#%*+-]{3,}[0-9][\w!@#$%^*+=?-]{2,})'
      - '(?i)authorization: ?(?:bearer|basic|token) ([\w.~+/-]*[0-9=][\w.~+/=-]{8,}|[\w.~+/-]{24,}=*)'
    examples:
      match:
        - "Your temporary password is: Tr0ub4dor-3"
        - api_key = "0123456789abcdef0123"
      pass:
        - Your password is required.
        - api_key = os.environ["API_KEY"]

  - id: secret.link
    description: A token, key or signature among the parameters of a link.
    kind: secret
    weight: 0.9
    action: remove
    needs: [token=, key=, secret=, sig=, signature=, password=, pwd=, otp=, jwt=, auth=, oobcode=]
    patterns:
      - '(?i)[?&#;](?:[\w-]*token|api_?key|[\w-]*secret|sig|[\w-]*signature|password|pwd|otp|jwt|auth|oobcode)=([\w.~%+/=-]{8,}[\w=]|[0-9]{6,})'
    examples:
      match:
        - https://example.com/reset?token=a1b2c3d4e5f6
      pass:
        - https://example.com/shop?code=SUMMER

  - id: secret.sign-in-link
    description: The code in a link that resets a password, signs in or grants access.
    kind: secret
    weight: 0.9
    action: remove
    needs: [/reset, -reset, _reset, .reset, passwordreset, /magic, -magic, _magic, /verif, -verif, _verif, /confirm, -confirm, _confirm, /activat, -activat, _activat, /login, -login, _login, /log-in, signin, sign-in, sign_in, /recover, -recover, _recover, /invit, -invit, _invit, /oauth, /callback, "&code=", "?code=", "?key=", "&key=", ticket=, hooks.slack.com, /webhooks/]
    patterns:
      - '(?i)https?://[^\s"<>]*(?:reset|magic|verif|confirm|activat|log-?in|sign[_-]?in|recover|invit|oauth|callback)[^\s"<>]*[?&#;](?:code|key|t|k|ticket|hash|nonce)=([\w.~%+/=-]{5,}[\w=])'
      - '(?i)https?://[^\s"<>]*[/_-](?:reset|magic|verify|confirm|activate|login|sign[_-]?in|recover|invite)[a-z_-]{0,14}/(?:[\w-]{1,12}/){0,2}((?:[a-z0-9]{1,8}[_-])?(?:[a-z]*[0-9]+[a-z]+[0-9][\w.=-]{11,}|[a-z]{8,}[0-9][a-z0-9]{6,}|[0-9a-f]{8}-[0-9a-f-]{27}))'
      - 'https://(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})'
    examples:
      match:
        - https://example.com/password/reset/9f8e7d6c5b4a39281706
        - https://example.com/login?user=7&code=Zx81Qm27
      pass:
        - https://example.com/help/reset/how-to-reset-your-password-in-2024

  - id: secret.url-password
    description: A password before the host of a URL.
    kind: secret
    weight: 0.9
    action: remove
    needs: ["://"]
    lead: 0
    patterns:
      - '://[\w.%+-]*:([\w.%!$*+~=-]{3,})@[\w-]'
    examples:
      match:
        - postgres://app:hunter2@db.example.com/app
      pass:
        - https://example.com:8443/@kim
