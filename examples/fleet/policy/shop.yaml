contact: "#shop"
waivers:
  - rule: bucket.public@www
    stack: [shop/prod, shop/dev]
    reason: The web site, SEC-142
    expires: never
