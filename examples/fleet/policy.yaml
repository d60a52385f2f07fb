enforce:
  - security.*
waivers:
  - rule: security.public@www
    stack: shop
    reason: The web site, SEC-142
    expires: never
  - rule: security.public@uploads
    stack: wiki
    reason: Until uploads move behind the login, SEC-207
    expires: 2040-01-01
    quiet: true
